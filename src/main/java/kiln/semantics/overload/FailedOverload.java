package kiln.semantics.overload;

import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import kiln.diagnostic.Diagnostic;
import kiln.diagnostic.Kind;
import kiln.diagnostic.Note;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.type.Spelling;
import kiln.semantics.expression.Operand;
import kiln.semantics.template.FunctionTemplate;

/** [over.match] No function is viable, or none is best. */
record FailedOverload(Object called, List<Operand> arguments, List<Entity> candidates, boolean ambiguous)
        implements Diagnostic {
    private static final int MOST_CANDIDATES_SHOWN = 12;

    @Override
    public Kind kind() {
        return Kind.ILL_FORMED;
    }

    @Override
    public String rule() {
        return "over.match";
    }

    @Override
    public String message() {
        StringJoiner call = new StringJoiner(", ", called + "(", ")");
        for (Operand argument : arguments) {
            call.add(
                    switch (argument) {
                        case Operand.Value(var value) ->
                            (value.isLvalue() ? value.type().reference(false) : value.type()).toString();
                        case Operand.Overloads overloads -> overloads.name();
                        case Operand.Braced _ -> "{...}";
                    });
        }
        return ambiguous ? "the call '" + call + "' is ambiguous" : "no function matches the call '" + call + "'";
    }

    @Override
    public List<Note> notes() {
        List<Note> notes = new ArrayList<>();
        for (Entity candidate : candidates) {
            if (notes.size() == MOST_CANDIDATES_SHOWN || !candidate.location().isKnown()) continue;
            String parameters = candidate instanceof Function function && !function.isInvalid()
                    ? Spelling.PLAIN.parameters(function.type())
                    : "<...>";
            notes.add(new Note(
                    candidate.location(), "candidate: " + FunctionTemplate.prototypeOf(candidate) + parameters));
        }
        return notes;
    }
}
