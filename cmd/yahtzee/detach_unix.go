//go:build unix

package main

import "syscall"

// detached keeps a child from ending with our terminal.
func detached() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }
