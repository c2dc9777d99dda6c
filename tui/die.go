package tui

// dieSize is one of the sizes in which a die is drawn.
type dieSize struct{ w, h, gap int }

var (
	smallDie = dieSize{w: 7, h: 5, gap: 2}
	largeDie = dieSize{w: 11, h: 5, gap: 3}
)

// pips gives the spots of each face on a grid of three by three, row by row.
var pips = [...][]int{1: {4}, 2: {0, 8}, 3: {0, 4, 8}, 4: {0, 2, 6, 8}, 5: {0, 2, 4, 6, 8}, 6: {0, 2, 3, 5, 6, 8}}

// draw shows a face, or a blank die for face 0.
func (d dieSize) draw(c *canvas, x, y, face int, s style, f frame) {
	c.box(x, y, d.w, d.h, s, f)
	for _, spot := range pips[face] {
		c.put(x+d.w/2+(spot%3-1)*d.gap, y+1+spot/3, s, "●")
	}
}
