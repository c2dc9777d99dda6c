// This program writes the solver's kernels for AVX2. It is a module of its own, so that
// the game does not depend on avo.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	. "github.com/mmcloughlin/avo/reg"
)

// These repeat the solver's layout, and its tests fail if they differ.
const (
	vectorBytes = 64
	halfBytes   = 32
	faces       = 6
	slotBytes   = 2
	numberBytes = 8
)

func main() {
	ConstraintExpr("!purego")
	raise()
	average()
	expect()
	Generate()
}

// vectorAt loads the nth slot of a list, and gives the address of its vector.
func vectorAt(vectors, list Register, n int) Register {
	r := GP64()
	MOVWQZX(Mem{Base: list, Disp: n * slotBytes}, r)
	ADDQ(vectors, r)
	return r
}

func half(vector Register, n int) Mem { return Mem{Base: vector, Disp: n * halfBytes} }

// repeat runs body count times, and uses count up.
func repeat(count Register, body func()) {
	TESTQ(count, count)
	JZ(LabelRef("done"))
	Label("again")
	body()
	DECQ(count)
	JNZ(LabelRef("again"))
	Label("done")
}

func leave() {
	VZEROUPPER()
	RET()
}

func raise() {
	TEXT("raiseAVX2", NOSPLIT, "func(to, from *[512][8]uint64, links []uint16, sources int)")
	to := Load(Param("to"), GP64())
	from := Load(Param("from"), GP64())
	sources := Load(Param("sources"), GP64())
	link := Load(Param("links").Base(), GP64())
	end := Load(Param("links").Len(), GP64())
	LEAQ(Mem{Base: link, Index: end, Scale: slotBytes}, end)

	// A loop for each number of sources has no branch inside.
	for count := 1; count < faces; count++ {
		again := fmt.Sprint("sources", count)
		other := fmt.Sprint("not", count)
		CMPQ(sources, U8(count))
		JNE(LabelRef(other))
		Label(again)
		CMPQ(link, end)
		JAE(LabelRef(other))
		target := vectorAt(to, link, 0)
		highest := []VecVirtual{YMM(), YMM()}
		for n, v := range highest {
			VMOVUPD(half(target, n), v)
		}
		for i := range count {
			source := vectorAt(from, link, 1+i)
			for n, v := range highest {
				VMAXPD(half(source, n), v, v)
			}
		}
		for n, v := range highest {
			VMOVUPD(v, half(target, n))
		}
		ADDQ(U8((1+count)*slotBytes), link)
		JMP(LabelRef(again))
		Label(other)
	}
	leave()
}

func average() {
	TEXT("averageAVX2", NOSPLIT, "func(hands *[512][8]uint64, above [][6]uint16, sixth float64)")
	hands := Load(Param("hands"), GP64())
	row := Load(Param("above").Base(), GP64())
	count := Load(Param("above").Len(), GP64())
	sixth := YMM()
	out := GP64()
	rowsBytes := GP64()
	VBROADCASTSD(Load(Param("sixth"), XMM()), sixth)

	Comment("Begin past the last keep.")
	IMUL3Q(U8(faces*slotBytes), count, rowsBytes)
	ADDQ(rowsBytes, row)
	IMUL3Q(U8(vectorBytes), count, out)
	ADDQ(hands, out)
	repeat(count, func() {
		SUBQ(U8(faces*slotBytes), row)
		SUBQ(U8(vectorBytes), out)
		sums := []VecVirtual{YMM(), YMM()}
		for face := range faces {
			up := vectorAt(hands, row, face)
			for n, sum := range sums {
				if face == 0 {
					VMOVUPD(half(up, n), sum)
				} else {
					VADDPD(half(up, n), sum, sum)
				}
			}
		}
		for n, sum := range sums {
			VMULPD(sixth, sum, sum)
			VMOVUPD(sum, half(out, n))
		}
	})
	leave()
}

func expect() {
	TEXT("expectAVX2", NOSPLIT, "func(mean *[8]float64, rolls [][8]uint64, chances []float64)")
	mean := Load(Param("mean"), GP64())
	roll := Load(Param("rolls").Base(), GP64())
	chance := Load(Param("chances").Base(), GP64())
	count := Load(Param("chances").Len(), GP64())
	sums := []VecVirtual{YMM(), YMM()}
	for _, sum := range sums {
		VXORPD(sum, sum, sum)
	}
	repeat(count, func() {
		weight := YMM()
		VBROADCASTSD(Mem{Base: chance}, weight)
		for n, sum := range sums {
			part := YMM()
			VMULPD(half(roll, n), weight, part)
			VADDPD(part, sum, sum)
		}
		ADDQ(U8(vectorBytes), roll)
		ADDQ(U8(numberBytes), chance)
	})
	for n, sum := range sums {
		VMOVUPD(sum, half(mean, n))
	}
	leave()
}
