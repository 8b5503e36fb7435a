package kiln.debug;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import kiln.diagnostic.Report;
import kiln.diagnostic.Unsupported;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.lower.Mark;
import kiln.lower.Probe;
import kiln.lower.Unit;
import kiln.lower.data.Globals;
import kiln.machine.Fault;
import kiln.machine.Pointer;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.scope.NameTable;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.present.Presenter;
import kiln.present.Shown;
import kiln.present.Value;
import kiln.semantics.Errors;
import kiln.travel.Call;
import kiln.travel.Timeline;
import org.jspecify.annotations.Nullable;

/** Reads the variables of a stopped evaluation, and evaluates its user's expressions there. */
public final class Inspector {
    public static final String ENDLESS = "templates are instantiated too deeply";

    private final Subject subject;
    private final Unit unit;
    private final Timeline timeline;

    Inspector(Subject subject, Unit unit, Timeline timeline) {
        this.subject = subject;
        this.unit = unit;
        this.timeline = timeline;
    }

    /** It is good until the next move. */
    public Presenter presenter() {
        return new Presenter(unit);
    }

    /** {@code this} and the parameters. */
    public List<Shown.Member> arguments(StackFrame frame) {
        List<Shown.Member> arguments = new ArrayList<>();
        if (frame.mark().function() instanceof Function function && function.hasThis() && !function.isLambda())
            arguments.add(new Shown.Member(
                    "this", Value.Held.of(function.parent().type().pointer(), self(frame))));
        for (Mark.Binding binding : frame.mark().visible()) {
            if (binding.variable().is(Variable.Trait.PARAMETER)) arguments.add(variable(frame, binding));
        }
        return arguments;
    }

    private static long[] self(StackFrame frame) {
        return frame.call().value(frame.mark().self());
    }

    /** A lambda's captures, then the variables in scope in the order of their declarations. */
    public List<Shown.Member> locals(StackFrame frame) {
        List<Shown.Member> locals = new ArrayList<>();
        if (frame.mark().function() instanceof Function function && function.hasThis() && function.isLambda()) {
            var closure = new Value.Stored(function.parent().type(), Pointer.read(self(frame), 0));
            if (presenter().show(closure) instanceof Shown.Members(var captures)) locals.addAll(captures);
        }
        List<Entity> others = declaredAt(frame);
        for (Mark.Binding binding : frame.mark().visible()) {
            Variable variable = binding.variable();
            List<Entity> parts = others.stream()
                    .filter(entity -> entity instanceof StructuredBinding part && part.holder() == variable)
                    .toList();
            boolean isHidden = variable.name().isEmpty() || (variable.name().startsWith("__") && !frame.isLibrary());
            for (Entity part : parts) locals.add(named(part, frame));
            if (parts.isEmpty() && !isHidden && !variable.is(Variable.Trait.PARAMETER))
                locals.add(variable(frame, binding));
        }
        for (Entity entity : others) {
            if (entity instanceof Variable variable && !variable.isAutomatic() && !variable.isInvalid())
                locals.add(named(variable, frame));
        }
        return locals;
    }

    /** The arguments, then the locals. */
    public List<Shown.Member> variables(StackFrame frame) {
        return Stream.concat(arguments(frame).stream(), locals(frame).stream()).toList();
    }

    private List<Entity> declaredAt(StackFrame frame) {
        if (!(subject.scopes().at(frame.mark()) instanceof Scopes.Place place)) return List.of();
        NameTable names = place.scope().names();
        return names.names().stream()
                .map(name -> names.all(name).getFirst().entity())
                .sorted(Comparator.comparingInt(entity -> entity.location().index()))
                .toList();
    }

    private Shown.Member named(Entity entity, StackFrame frame) {
        try {
            return new Shown.Member(entity.name(), evaluate(entity.name(), frame));
        } catch (Refusal _) {
            return new Shown.Member(entity.name(), new Value.Missing(BuiltinType.VOID, "not readable"));
        }
    }

    private static Shown.Member variable(StackFrame frame, Mark.Binding binding) {
        return new Shown.Member(
                binding.variable().name(), valueOf(binding, frame.call().value(binding.register())));
    }

    static Value valueOf(Mark.Binding binding, long[] words) {
        Type type = binding.variable().type();
        return binding.isInMemory() ? new Value.Stored(type, Pointer.read(words, 0)) : Value.Held.of(type, words);
    }

    /** The value of an expression in a frame, or with none in the scope where the evaluation was asked for. */
    public Value evaluate(String text, @Nullable StackFrame frame) {
        return evaluate(read(text, markOf(frame), false), frame);
    }

    public Type typeOf(String text, @Nullable StackFrame frame) {
        return read(text, markOf(frame), false).type();
    }

    Value evaluate(Expression expression, @Nullable StackFrame frame) {
        if (frame != null && bindingOf(expression, frame) instanceof Mark.Binding binding)
            return presenter().referent(variable(frame, binding).value());
        Call call = frame != null ? frame.call() : timeline.stack().getFirst();
        Mark mark = markOf(frame);
        try {
            return Value.of(expression, timeline.evaluate(prepared(Probe.value(unit, mark, expression)), call, mark));
        } catch (Fault fault) {
            throw new Refusal(fault.failure().message());
        } catch (Errors.Fatal _) {
            throw new Refusal(ENDLESS);
        } catch (Unsupported gap) {
            throw refusal(gap);
        }
    }

    /** The variable of the frame that an expression names, if that is all it does. */
    static Mark.@Nullable Binding bindingOf(Expression expression, StackFrame frame) {
        if (!(expression instanceof Expression.VariableUse use)) return null;
        return frame.mark().visible().stream()
                .filter(binding -> binding.variable() == use.variable())
                .findFirst()
                .orElse(null);
    }

    Mark markOf(@Nullable StackFrame frame) {
        return frame != null
                ? frame.mark()
                : new Mark(Mark.Kind.INNER, subject.location(), null, false, Instruction.NONE, null);
    }

    kiln.ir.Function condition(String text, Mark mark) {
        try {
            return timeline.adopt(prepared(Probe.condition(unit, mark, read(text, mark, true))));
        } catch (Errors.Fatal _) {
            throw new Refusal(ENDLESS);
        } catch (Unsupported gap) {
            throw refusal(gap);
        }
    }

    /** A program's variable gets its first value only once some code names it. */
    private Body prepared(Body probe) {
        if (unit.statics instanceof Globals globals) globals.catchUp();
        return probe;
    }

    Expression read(String text, Mark mark, boolean isCondition) {
        Scopes.Place place = Objects.requireNonNullElse(subject.scopes().at(mark), subject.outermost());
        ExpressionReader reader = place.reader();
        int known = reader.diagnostics().errorCount();
        try {
            Expression expression = reader.read(text, place.scope(), mark.location(), isCondition);
            if (assigns(expression))
                throw new Refusal("the debugger cannot change a value, since it replays the evaluation");
            return expression;
        } catch (IllFormed error) {
            List<Report> errors = reader.diagnostics().errors();
            Report report = error.report() == null && errors.size() > known ? errors.get(known) : error.report();
            throw new Refusal(
                    report == null
                            ? "it names something that has no value here"
                            : report.diagnostic().message());
        } catch (Errors.Fatal _) {
            throw new Refusal(ENDLESS);
        } catch (Unsupported gap) {
            throw refusal(gap);
        }
    }

    static Refusal refusal(Unsupported gap) {
        return new Refusal("Kiln does not support " + gap.what());
    }

    private static boolean assigns(Expression expression) {
        return expression instanceof Expression.Assign
                || expression instanceof Expression.Update
                || Operands.of(expression).stream().anyMatch(Inspector::assigns);
    }
}
