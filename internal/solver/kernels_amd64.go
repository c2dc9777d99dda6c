//go:build !purego

package solver

import "golang.org/x/sys/cpu"

//go:generate go -C _asm run . -out ../kernels_amd64.s -pkg solver

func bestKernels() kernels {
	if !cpu.X86.HasAVX2 {
		return portable
	}
	return kernels{raiseAVX2, averageAVX2, expectAVX2}
}

//go:noescape
func raiseAVX2(to, from *vectors, links []slot, sources int)

//go:noescape
func averageAVX2(hands *vectors, above [][6]slot, sixth float64)

//go:noescape
func expectAVX2(mean *[lanes]float64, rolls []vector, chances []float64)
