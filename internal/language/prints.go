package language

// A plan whose program buffers standard output has BufferedPrints in its Run.Env. To see what such a program
// printed before it crashed or was stopped, the engine runs it again with UnbufferedPrints in that place.
// The program must then write each print at once.
const (
	BufferedPrints   = "JUDGE_PRINTS=buffered"
	UnbufferedPrints = "JUDGE_PRINTS=unbuffered"
)
