package judge_driver;

/** Says why a submission cannot be called as the problem asks. */
final class Mismatch extends Exception {
    private static final long serialVersionUID = 1;

    Mismatch(String reason) { super(reason); }
}
