package kiln.backport;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import kiln.bake.Unbakeable;
import kiln.model.Evaluation;
import kiln.model.Transcript;
import kiln.model.TranslationUnit;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.Lazy;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.semantics.type.TypeElaborator;
import kiln.source.TokenKind;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Name;
import org.jspecify.annotations.Nullable;

/** Replaces the constant expressions and unevaluated operands that the host cannot work out. */
final class Constants extends Part {
    /** {@code written} is the expression before its context converted it. */
    private record Result(Expression evaluated, Expression written, Evaluation.Success success, HostLimits.Need need) {}

    private final IdentityHashMap<Expression, Recording.Elaborated> origins = new IdentityHashMap<>();
    private final IdentityHashMap<ExpressionSyntax, Facts<Result>> results = new IdentityHashMap<>();

    /** What has been converted to several types, as a template argument is for each candidate. */
    private final Set<ExpressionSyntax> unconverted = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Set<ExpressionSyntax> needed = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Set<ExpressionSyntax> takenApart = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Set<ExpressionSyntax> calling = Collections.newSetFromMap(new IdentityHashMap<>());

    /** All the results of an expression that has several in one instance, by the first. */
    private final IdentityHashMap<Result, List<Result>> repeats = new IdentityHashMap<>();

    Constants(Backport backport) {
        super(backport);
    }

    static boolean isTrue(Constant value) {
        return value instanceof Constant.Integer(long bits) && bits != 0;
    }

    /** Of two values for one expression the first stands, so the more converted come first. */
    void register() {
        List<Recording.Elaborated> written = recording.elaborated.stream()
                .filter(each -> recording.spans.containsKey(each.syntax()))
                .toList();
        for (Recording.Elaborated each : written) origins.put(each.expression(), each);
        for (TranslationUnit.Evaluated each : backport.unit.evaluated()) {
            if (each instanceof TranslationUnit.Invoked invoked) add(invoked.call(), invoked.result());
        }
        registerCallerArguments();
        for (Recording.Evaluated each : List.copyOf(recording.evaluated)) add(each.expression(), each.result());
        for (Recording.Elaborated each : written) {
            if (each.expression() instanceof Expression.Literal literal && isQuery(each.syntax()))
                add(
                        each,
                        new Result(
                                literal,
                                literal,
                                new Evaluation.Success(Lazy.of(literal.value()), 0, 0),
                                needOfQuery(each)));
        }
        registerTypes();
    }

    /** So far the results are those of immediate invocations. */
    private void registerCallerArguments() {
        var arguments = new CallerArguments(backport);
        for (List<Result> uses : repeats.values()) {
            Constant first = uses.getFirst().success().value();
            if (uses.getFirst().need() != HostLimits.Need.CERTAINLY
                    || uses.stream().allMatch(use -> isSame(use.success().value(), first))) continue;
            for (Result use : uses)
                arguments.add(
                        use.evaluated(),
                        new Values.Value(use.success().value(), TypeElaborator.withCategory(use.evaluated())));
        }
        arguments.register();
    }

    private boolean isSame(Constant first, Constant second) {
        return first.equals(second) || backport.stableNames.of(first).equals(backport.stableNames.of(second));
    }

    /** Whether the syntax may give a value without evaluating its operand. */
    private static boolean isQuery(ExpressionSyntax syntax) {
        return syntax instanceof ExpressionSyntax.Reflect
                || syntax instanceof ExpressionSyntax.Inspect
                || syntax instanceof ExpressionSyntax.Requires
                || syntax instanceof ExpressionSyntax.SizeofPack;
    }

    /** Outside a template a requirement that fails is an error, and the copies of an expansion may no longer be in one. */
    private HostLimits.Need needOfQuery(Recording.Elaborated query) {
        Transcript.Span span = spanOf(query.syntax());
        boolean isNeeded = switch (query.syntax()) {
            case ExpressionSyntax.SizeofPack size -> backport.bindings.isPack(size.pack(), query.scope());
            case ExpressionSyntax.Requires _
            when backport.instances.of(query.scope()) instanceof Instance instance && instance.isUnrolled() -> true;
            default -> backport.foreign.isIn(span.start(), span.end());
        };
        return isNeeded ? HostLimits.Need.CERTAINLY : HostLimits.Need.NONE;
    }

    private void add(Expression evaluated, Evaluation.Success success) {
        Expression written = evaluated;
        while (written != null && !origins.containsKey(written)) written = convertedBy(written);
        if (written == null) return;
        Recording.Elaborated origin = requireNonNull(origins.get(written));
        HostLimits.Need need = isTemplateParameter(origin) ? HostLimits.Need.NONE : backport.limits.of(evaluated);
        Transcript.Span span = spanOf(origin.syntax());
        if (isQuery(origin.syntax())) need = need.or(needOfQuery(origin));
        if (backport.foreign.isIn(span.start(), span.end()) && !isTemplateParameter(origin))
            need = need.or(HostLimits.Need.PERHAPS);
        add(origin, new Result(evaluated, written, success, need));
    }

    static @Nullable Expression convertedBy(Expression conversion) {
        return switch (conversion) {
            case Expression.Convert _, Expression.ConvertClass _, Expression.Load _, Expression.Materialize _ ->
                Operands.of(conversion).getFirst();
            case Expression.Construct construct
            when !construct.arguments().isEmpty() -> construct.arguments().getFirst();
            case Expression.Call call when call.function().isConversion() -> call.object();
            default -> null;
        };
    }

    /** The host has the argument, and may have to deduce it. */
    private static boolean isTemplateParameter(Recording.Elaborated origin) {
        return origin.syntax() instanceof ExpressionSyntax.Id id
                && id.name() instanceof Name.Simple name
                && name.qualifier() == null
                && lookUp(name.identifier(), name.location().index(), origin.scope()) instanceof BoundParameter;
    }

    private void add(Recording.Elaborated origin, Result result) {
        Facts<Result> facts = results.computeIfAbsent(origin.syntax(), syntax -> {
            Facts<Result> created = newFacts();
            rewriter.add(spanOf(syntax), Rewriter.Rank.VALUE, (at, changes) -> replace(syntax, created, at, changes));
            return created;
        });
        if (result.need() != HostLimits.Need.NONE) needed.add(origin.syntax());
        if (result.success().depth() > 0) calling.add(origin.syntax());
        if (!(facts.add(origin.scope(), result) instanceof Result first)) return;
        if (first != result)
            repeats.computeIfAbsent(first, _ -> new ArrayList<>(List.of(first))).add(result);
        if (!isQuery(origin.syntax())
                && first.evaluated().type().unqualified()
                        != result.evaluated().type().unqualified()) unconverted.add(origin.syntax());
    }

    /** Whether, in any instance, the host may be unable to evaluate a constant expression. */
    boolean needsKiln(ExpressionSyntax syntax) {
        return needed.contains(syntax);
    }

    boolean makesCalls(ExpressionSyntax syntax) {
        return calling.contains(syntax);
    }

    private boolean replace(ExpressionSyntax syntax, Facts<Result> facts, Position at, Changes changes) {
        Transcript.Span span = spanOf(syntax);
        List<Facts.Fact<Result>> all = facts.all(at.instance());
        HostLimits.Need need =
                all.stream().map(fact -> fact.meaning().need()).reduce(HostLimits.Need.NONE, HostLimits.Need::or);
        Facts.Fact<Result> only = facts.in(at.instance());
        boolean isHeavyInCopy = only != null
                && at.instance().parent != null
                && only.meaning().success().isHeavy()
                && !span.splitsShift();
        if (need == HostLimits.Need.NONE && !isHeavyInCopy) return false;
        try {
            BiFunction<Result, HostNames, String> writer =
                    (result, names) -> backport.values.write(valueOf(result, unconverted.contains(syntax)), names);
            String text = backport.dispatch.value(facts, span.start(), span.end(), at, writer);
            if (need == HostLimits.Need.NONE) changes.replaceInPassing(span.start(), span.end(), text);
            else changes.replace(span, text);
            return true;
        } catch (Unbakeable refusal) {
            if (need != HostLimits.Need.CERTAINLY || takenApart.contains(syntax)) return false;
            if (!backport.foreign.isIn(span.start(), span.end())) throw refusal;
            takenApart.add(syntax);
            try {
                backport.subexpressions.takeApart(span.start(), span.end(), at, changes, refusal);
            } finally {
                takenApart.remove(syntax);
            }
            return true;
        }
    }

    /** A converting constructor that the host can run is left to it, since its class may be hard to write. */
    private Values.Value valueOf(Result result, boolean staysUnconverted) {
        Expression evaluated = result.evaluated();
        boolean isConstructedByHost = evaluated != result.written()
                && evaluated instanceof Expression.Construct construct
                && !backport.limits.isGone(construct.constructor())
                && !backport.limits.isConstevalOnly(result.written().type());
        Values.Value written = staysUnconverted
                ? backport.values.read(result.written())
                : isConstructedByHost ? backport.values.evaluate(result.written()) : null;
        return written != null
                ? written
                : new Values.Value(result.success().value(), TypeElaborator.withCategory(evaluated));
    }

    private void registerTypes() {
        Map<Integer, Facts<Type>> types = new HashMap<>();
        for (Recording.Typed each : recording.typed) {
            int start = each.operand().start() - 2;
            int end = each.operand().end() + 1;
            if (!is(start, TokenKind.DECLTYPE) || !backport.foreign.isIn(start, end)) continue;
            types.computeIfAbsent(start, _ -> {
                        Facts<Type> facts = newFacts();
                        rewriter.add(
                                start,
                                end,
                                Rewriter.Rank.VALUE,
                                (at, changes) -> replaceType(facts, start, end, at, changes));
                        return facts;
                    })
                    .add(each.scope(), each.type());
        }
    }

    /** A type with no name is left to the host, with what is inside the {@code decltype} rewritten. */
    private boolean replaceType(Facts<Type> facts, int start, int end, Position at, Changes changes) {
        List<Facts.Fact<Type>> all = facts.all(at.instance());
        if (all.isEmpty()) return false;
        try {
            changes.replace(
                    start,
                    end,
                    facts.in(at.instance()) instanceof Facts.Fact<Type> only
                            ? backport.values.spell(only, start, end, at, names -> names.dependent(only.meaning()))
                            : backport.dispatch.type(all, start, end, at, (type, names) -> names.of(type)));
            return true;
        } catch (Unbakeable _) {
            return false;
        }
    }
}
