package language

// A plan whose program buffers standard output has BufferedPrints in its Run.Env. To see what such a program
// printed before it crashed or was stopped, the engine runs it again with UnbufferedPrints in that place.
// The program must then write each print at once.
const (
	BufferedPrints   = "JUDGE_PRINTS=buffered"
	UnbufferedPrints = "JUDGE_PRINTS=unbuffered"
)

// FinishFiles is in the environment of a run if the problem judges files. A driver that ends the process as soon as the
// function returns must then first write out what the language would write at a usual exit, such as the buffer of
// a file that was left open.
const FinishFiles = "JUDGE_FINISH_FILES=1"
