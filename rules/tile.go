package rules

import "fmt"

// BoardSide is the number of tiles in a row of a Mines board.
const BoardSide = 5

// TileName names a tile of Mines by its column and row, from A1 to E5.
func TileName(tile int) string { return fmt.Sprintf("%c%d", 'A'+tile%BoardSide, tile/BoardSide+1) }
