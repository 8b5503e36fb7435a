package kiln.evaluate;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import kiln.diagnostic.Diagnostic;
import kiln.diagnostic.Kind;
import kiln.diagnostic.Note;
import kiln.machine.Failure;
import kiln.machine.Problem;
import kiln.machine.program.Consequences;
import kiln.source.Location;

/** A failure of a running program, with the rule that it breaks, in its own language's standard, and what may come of it. */
record ProgramFailure(Failure failure, boolean isC) implements Diagnostic {
    /** The paragraphs of C17 that say what those of C++ do. */
    private static final Map<String, String> RULES_OF_C = Map.ofEntries(
            Map.entry("expr.pre", "6.5p5"),
            Map.entry("expr.mul", "6.5.5p5"),
            Map.entry("expr.shift", "6.5.7"),
            Map.entry("conv.fpint", "6.3.1.4p1"),
            Map.entry("expr.unary.op", "6.5.3.2p4"),
            Map.entry("expr.add", "6.5.6"),
            Map.entry("expr.call", "6.5.2.2"),
            Map.entry("basic.indet", "6.3.2.1p2"),
            Map.entry("basic.life", "6.2.4p2"),
            Map.entry("dcl.type.cv", "6.7.3p7"),
            Map.entry("expr.rel", "6.5.8p5"),
            Map.entry("expr.delete", "7.22.3.3p2"),
            Map.entry("stmt.return", "6.9.1p12"),
            Map.entry("basic.lval", "6.5p7"),
            Map.entry("basic.align", "6.3.2.3p7"),
            Map.entry("lex.string", "6.4.5p7"),
            Map.entry("intro.execution", "6.5p2"),
            Map.entry("cstring.syn", "7.24.2"),
            Map.entry("conv.lval", "6.2.6.1p5"));

    @Override
    public Kind kind() {
        // What keeps an expression from being constant, and is still a fault in a program, is an argument that a
        // builtin rejects.
        return failure.kind() == Kind.NOT_CONSTANT ? Kind.BAD_CALL : failure.kind();
    }

    @Override
    public String rule() {
        return failure.rule();
    }

    @Override
    public String message() {
        if (failure.problem() == Problem.DEPTH_LIMIT)
            return new Failure(Problem.STACK_OVERFLOW, failure.values(), List.of()).message();
        return failure.message();
    }

    @Override
    public List<Note> notes() {
        List<Note> notes = new ArrayList<>(failure.notes());
        String consequence = Consequences.of(failure.problem());
        if (consequence != null)
            notes.add(new Note(
                    Location.NONE, "this is undefined by " + citation() + ": an optimiser may " + consequence));
        return notes;
    }

    private String citation() {
        String rule = failure.rule();
        if (Character.isDigit(rule.charAt(0))) return "C17 " + rule;
        if (Character.isUpperCase(rule.charAt(0))) return rule;
        return isC && RULES_OF_C.containsKey(rule) ? "C17 " + RULES_OF_C.get(rule) : "[" + rule + "]";
    }
}
