package language

// A language whose runtime is slow to start can offer a Plan.Shared command, which follows one Script after another.
//
// The driver writes SharedReady to descriptor 3 once it has started. It then reads from 4 a line with the number of
// bytes in a request, and the request. It follows that as it would in a process of its own, with the submission loaded
// anew. It flushes what was printed, and ends with a line on 3:
//
//   - SharedReady says that the case ran just as it would have alone, and left nothing that the next could see.
//   - SharedUnfit says that this submission does what only a process of its own can give or undo. It may also come in
//     place of the first SharedReady. All its cases then get a process each.
//
// After anything else, such as a crash or an exit, the case is run again in a process of its own. So is one that fails,
// or comes near a limit. A driver therefore need not report a failure well, but must never let a case pass that would
// fail alone.
const (
	SharedPrefix = "shared "
	SharedReady  = SharedPrefix + "ready"
	SharedUnfit  = SharedPrefix + "unfit"
)
