package kiln.evaluate;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.diagnostic.Report;
import kiln.interpret.Compiler;
import kiln.interpret.Interpreter;
import kiln.ir.Intrinsic;
import kiln.lower.EntryPoint;
import kiln.lower.Unit;
import kiln.lower.data.Statics;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.model.ConstantEvaluator;
import kiln.model.Definitions;
import kiln.model.Evaluation;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.layout.Sizes;
import kiln.model.tree.Expression;
import kiln.model.tree.Temporary;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.optimise.Explanation;
import kiln.options.LanguageOptions;
import kiln.options.Proposal;
import kiln.options.Standard;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** [expr.const] Evaluates constant expressions and constant initialisers for one translation unit. */
public final class Evaluator implements ConstantEvaluator {
    /** An array that no evaluation can read is described rather than built if it is larger than this. */
    private static final long LARGEST_BUILT = 1 << 20;

    private final Definitions definitions;
    private final LanguageOptions options;
    private final Unit unit;
    private final Runner runner;
    private final Map<Variable, Evaluation> outcomes = new HashMap<>();

    /** An evaluator that only interprets. */
    public Evaluator(Definitions definitions, Tokens tokens, LanguageOptions options) {
        this(definitions, tokens, options, null);
    }

    public Evaluator(
            Definitions definitions, Tokens tokens, LanguageOptions options, Compiler.@Nullable Factory compiler) {
        this.definitions = definitions;
        this.options = options;
        unit = new Unit(definitions, this, tokens, options);
        runner = new Runner(new Interpreter(unit.machine, unit.program, options.tier(), compiler), tokens);
    }

    /** What the optimiser makes of the functions that have been evaluated so far. */
    public Explanation explanation() {
        return new Explanation(unit.machine, unit.program);
    }

    /** Reports on long evaluations from now on. */
    public void watch(Progress progress) {
        runner.watch(progress);
    }

    public void observe(Observer observer) {
        runner.observe(observer);
    }

    /** The machine and the lowered code. */
    public Unit unit() {
        return unit;
    }

    @Override
    public Evaluation evaluate(Expression expression) {
        Constant folded = Folder.fold(expression, unit.statics, options);
        if (folded != null) return known(folded);
        return runner.run(expression.location(), null, () -> Lazy.of(evaluateInTemporary(expression)));
    }

    @Override
    public Evaluation repeat(Expression expression) {
        return runner.run(expression.location(), null, () -> {
            runner.announceRepetition();
            return Lazy.of(evaluateInTemporary(expression));
        });
    }

    /** Evaluates an expression for an intrinsic to {@linkplain EntryPoint#showing look at}, so it may have any value. */
    public Evaluation show(Expression expression, Intrinsic viewer) {
        return runner.run(expression.location(), null, () -> {
            runner.execute(EntryPoint.showing(unit, expression, viewer), Pointer.NULL, () -> {});
            return Lazy.of(new Constant.Indeterminate());
        });
    }

    private static Evaluation known(Constant value) {
        return new Evaluation.Success(Lazy.of(value), 0, 0);
    }

    private Constant evaluateInTemporary(Expression expression) {
        Machine machine = unit.machine;
        Location location = expression.location();
        Type type = expression.isPrvalue()
                ? expression.type().unqualified()
                : expression.type().reference(false);
        EntryPoint entry = EntryPoint.initialising(unit, type, expression);
        if (type.isVoid()) {
            runner.execute(entry, Pointer.NULL, () -> {});
            return new Constant.Indeterminate();
        }
        Origin origin = machine.blocks.newOrigin(Origin.Storage.TEMPORARY, unit.shapes.of(type), "", location);
        Pointer object = machine.blocks.pointer(machine.lifetimes.begin(origin, 0));
        build(entry, object, type, null);
        Constant value = unit.reader.read(object, type);
        if (!isImmediateInvocation(expression)) destroy(object, type, location);
        machine.blocks.end(object.id(), 0);
        return value;
    }

    /** [expr.const] The object that one of these initialises is destroyed by its context, perhaps at run time. */
    private static boolean isImmediateInvocation(Expression expression) {
        if (expression instanceof Expression.Call call) return call.function().is(Function.Trait.CONSTEVAL);
        return expression instanceof Expression.Construct construct
                && construct.constructor().is(Function.Trait.CONSTEVAL);
    }

    private void build(EntryPoint entry, Pointer object, Type type, @Nullable Variable local) {
        runner.execute(
                entry,
                object,
                () -> new ResultChecker(unit, entry.temporaries(), local, null)
                        .check(object.id(), object.address(), unit.shapes.of(type)));
    }

    private @Nullable Variable asLocalConstant(Variable variable) {
        return options.atLeast(Standard.CXX26) && variable.isAutomatic() && variable.is(Variable.Trait.CONSTEXPR)
                ? variable
                : null;
    }

    private void destroy(Pointer object, Type type, Location location) {
        if (unit.destructorOf(type) != null)
            runner.execute(EntryPoint.destroying(unit, type, location), object, () -> {});
    }

    @Override
    public Evaluation initialize(Variable variable) {
        Evaluation outcome = outcomes.get(variable);
        if (outcome != null) return outcome;
        Expression initialiser = variable.isAutomatic() ? variable.initializer() : definitions.initializer(variable);
        // Instantiating the initialiser may have evaluated it.
        outcome = outcomes.get(variable);
        if (outcome != null) return outcome;
        if (variable.isInvalid()) return new Evaluation.Failure(null);
        if (initialiser == null) return unavailable(Problem.NO_INITIALISER, variable);
        outcomes.put(variable, unavailable(Problem.CIRCULAR, variable));
        outcome = initialise(variable, initialiser);
        outcomes.put(variable, outcome);
        return outcome;
    }

    private static Evaluation unavailable(Problem problem, Variable variable) {
        return new Evaluation.Failure(new Report(variable.location(), problem.with(variable)));
    }

    private Evaluation initialise(Variable variable, Expression written) {
        Type type = variable.type();
        // [basic.start.static]
        Expression initialiser = written instanceof Expression.Uninitialized && !variable.isAutomatic()
                ? new Expression.Zero(written.type(), written.location())
                : written;
        if (!type.isReference()) {
            Constant folded = Folder.fold(initialiser, unit.statics, options);
            if (folded != null) return known(folded);
            if (initialiser instanceof Expression.Literal(Constant.PackedArray packed, var _, var _))
                return known(packed);
            if (type.isArray() && !Statics.isUsable(variable) && Sizes.sizeOf(type) > LARGEST_BUILT)
                return describe(initialiser);
        }
        return runner.run(initialiser.location(), variable, () -> initialiseInPlace(variable, initialiser));
    }

    private Lazy<Constant> initialiseInPlace(Variable variable, Expression initialiser) {
        Type type = variable.type();
        Statics statics = unit.statics;
        EntryPoint entry = EntryPoint.initialising(unit, type, initialiser);
        Pointer object = statics.begin(variable);
        for (Temporary temporary : entry.temporaries()) statics.begin(temporary);
        boolean usable = false;
        try {
            Constant keeping = null;
            if (options.has(Proposal.PERSISTENT) && variable.is(Variable.Trait.CONSTEXPR))
                keeping = buildKeeping(entry, object, variable);
            else build(entry, object, type, asLocalConstant(variable));
            Lazy<Constant> value = keeping != null ? Lazy.of(keeping) : Lazy.by(() -> unit.reader.read(object, type));
            boolean destroys = variable.is(Variable.Trait.CONSTEXPR) && unit.destructorOf(type) != null;
            // Destruction and sealing would hide parts of the value.
            if (destroys || unit.shapes.of(type).hasMutable()) value = Lazy.of(value.get());
            if (destroys) {
                if (keeping == null) {
                    unit.machine.lifetimes.hideMutable(object.address(), unit.shapes.of(type));
                    destroy(object, type, variable.location());
                }
                unit.writer.write(statics.begin(variable), type, value.get());
            }
            usable = Statics.isUsable(variable) && !type.isVolatile();
            return value;
        } finally {
            statics.seal(object, usable);
            for (Temporary temporary : entry.temporaries()) {
                statics.seal(
                        statics.pointer(temporary),
                        usable
                                && temporary.type().isConst()
                                && !temporary.type().isVolatile());
            }
        }
    }

    /**
     * P0784: builds a variable that may keep heap memory. If it does, this gives its value, and has also destroyed it as part of the
     * same evaluation, so that whatever the destructor would not free counts as a leak.
     */
    private @Nullable Constant buildKeeping(EntryPoint entry, Pointer object, Variable variable) {
        Type type = variable.type();
        @Nullable Constant[] value = {null};
        runner.execute(entry, object, () -> {
            var kept = new KeptMemory(unit, variable);
            var checker = new ResultChecker(unit, entry.temporaries(), asLocalConstant(variable), kept);
            checker.check(object.id(), object.address(), unit.shapes.of(type));
            if (!kept.isNeeded()) return;
            Constant read = kept.read(object, checker);
            if (variable.is(Variable.Trait.FRAME_RELATIVE))
                throw Problem.RESULT_POINTS_TO.at(0, "both heap memory and a local variable", "no constant may");
            Immutability.check(variable, read);
            runner.continueWith(EntryPoint.destroying(unit, type, variable.location()), object);
            value[0] = read;
        });
        if (value[0] != null) variable.add(Variable.Trait.PERSISTENT);
        return value[0];
    }

    /** The value of a huge array, whose repeated element is evaluated only once. */
    private Evaluation describe(Expression initialiser) {
        if (!(initialiser.type() instanceof ArrayType array)) return evaluate(initialiser);
        Expression zero = new Expression.Zero(array.element(), initialiser.location());
        List<Expression> parts = new ArrayList<>();
        if (initialiser instanceof Expression.InitializeArray list) {
            parts.addAll(list.elements());
            parts.add(list.filler() == null ? zero : list.filler());
        } else if (initialiser instanceof Expression.Zero) {
            parts.add(zero);
        } else {
            return evaluate(initialiser);
        }
        List<Constant> values = new ArrayList<>();
        for (Expression part : parts) {
            Evaluation outcome = describe(part);
            if (!(outcome instanceof Evaluation.Success success)) return outcome;
            values.add(success.value());
        }
        Constant filler = values.removeLast();
        return known(new Constant.Array(values, filler));
    }
}
