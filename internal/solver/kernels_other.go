//go:build !amd64 || purego

package solver

func bestKernels() kernels { return portable }
