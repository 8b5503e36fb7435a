package kiln.semantics.expression;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.TemplateArgument;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.template.Packs;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Operator;

/** [expr] Sends each expression to its rules. */
public final class Expressions extends RuleSet {
    public Expressions(Rules rules) {
        super(rules);
    }

    public Expression value(ExpressionSyntax syntax, Scope scope) {
        Operand operand = operand(syntax, scope);
        return operand instanceof Operand.Value(var value)
                ? usable(value)
                : resolve(operand, new Site(scope, syntax.location()));
    }

    /** [expr.mptr.oper] */
    static Expression usable(Expression value) {
        if (value instanceof Expression.MemberPointerAccess && value.type().isFunction())
            throw Problem.NOT_ALLOWED_HERE.at(value.location(), "a member function that is not called");
        return value;
    }

    /** Gives an operand a type where there is no target to choose one. */
    public Expression resolve(Operand operand, Site site) {
        return switch (operand) {
            case Operand.Value value -> value.expression();
            case Operand.Braced _ -> throw Problem.NOT_ALLOWED_HERE.at(operand.location(), "a braced list");
            case Operand.Overloads overloads -> {
                Expression chosen = rules.addresses.select(overloads, null, true, site);
                if (chosen == null)
                    throw (overloads.found().isEmpty() ? Problem.UNDECLARED : Problem.UNRESOLVED_OVERLOAD)
                            .at(operand.location(), overloads.name());
                yield chosen;
            }
        };
    }

    /** Elaborates a list of clauses, expanding packs. */
    public List<Operand> operands(List<ExpressionSyntax> clauses, Scope scope) {
        List<Operand> operands = new ArrayList<>(clauses.size());
        for (ExpressionSyntax clause : clauses) add(clause, scope, operands);
        return operands;
    }

    private void add(ExpressionSyntax clause, Scope scope, List<Operand> into) {
        if (EmbeddedOperands.isRun(clause, rules)) {
            into.addAll(EmbeddedOperands.run(clause, rules));
        } else if (!(clause instanceof ExpressionSyntax.Expanded(var pattern, var packs, var location))) {
            into.add(operand(clause, scope));
        } else if (Packs.integerPackBound(pattern) instanceof ExpressionSyntax bound) {
            for (TemplateArgument value : rules.packs.integers(bound, scope))
                into.add(
                        new Operand.Value(rules.valueArguments.expression((TemplateArgument.OfValue) value, location)));
        } else {
            for (Packs.Element element : rules.packs.expand(packs, scope)) into.add(operand(pattern, element.scope()));
        }
    }

    public Operand operand(ExpressionSyntax syntax, Scope scope) {
        Operand operand = dispatch(syntax, scope);
        if (rules.transcript != null && operand instanceof Operand.Value value)
            rules.transcript.elaborated(syntax, scope, value.expression());
        return operand;
    }

    private Operand dispatch(ExpressionSyntax syntax, Scope scope) {
        if (rules.scopeObserver != null) rules.scopeObserver.accept(syntax.location(), scope);
        Site site = new Site(scope, syntax.location());
        return switch (syntax) {
            case ExpressionSyntax.Id id -> rules.ids.elaborate(id.name(), site);
            case ExpressionSyntax.Member member -> rules.memberAccess.elaborate(member, site);
            case ExpressionSyntax.Parenthesized parenthesized -> operand(parenthesized.inner(), scope);
            case ExpressionSyntax.Prefix prefix
            when prefix.operator() == Operator.AMPERSAND -> rules.unary.addressOf(prefix.operand(), site);
            case ExpressionSyntax.Braced braced
            when EmbeddedOperands.suits(braced.clauses(), rules) ->
                new Operand.Braced(new EmbeddedOperands(rules, braced.clauses(), scope), List.of(), site.location());
            case ExpressionSyntax.Braced braced -> braced(braced, scope);
            case ExpressionSyntax.NumberList numbers ->
                new Operand.Braced(new NumberOperands(rules, numbers, scope), List.of(), site.location());
            default -> new Operand.Value(expression(syntax, site));
        };
    }

    private Operand braced(ExpressionSyntax.Braced braced, Scope scope) {
        List<Operand> elements = new ArrayList<>(braced.clauses().size());
        List<String> designators = new ArrayList<>(0);
        for (ExpressionSyntax clause : braced.clauses()) {
            if (clause instanceof ExpressionSyntax.Designated(var _, ExpressionSyntax index, var value, var location)
                    && index != null) {
                if (rules.constants.integral(index, scope).intValue() != elements.size())
                    throw new Unsupported(location, "array designators that skip elements");
                add(value.clauses().getFirst(), scope, elements);
            } else if (clause instanceof ExpressionSyntax.Designated designated) {
                while (designators.size() < elements.size()) designators.add("");
                designators.add(designated.member());
                add(designated.value().clauses().getFirst(), scope, elements);
            } else {
                add(clause, scope, elements);
            }
        }
        while (!designators.isEmpty() && designators.size() < elements.size()) designators.add("");
        return new Operand.Braced(elements, designators, braced.location());
    }

    private Expression expression(ExpressionSyntax syntax, Site site) {
        Scope scope = site.scope();
        return switch (syntax) {
            case ExpressionSyntax.Call call ->
                rules.immediates.noteWritten(rules.calls.elaborate(call, site), call.start(), call.end());
            case ExpressionSyntax.Binary binary ->
                rules.operators.binary(
                        binary.operator(), operand(binary.left(), scope), operand(binary.right(), scope), site);
            case ExpressionSyntax.Literal _ -> rules.literals.token(site);
            case ExpressionSyntax.Cast cast ->
                rules.variableLengths.afterItsBounds(() -> rules.casts.elaborate(cast, site));
            case ExpressionSyntax.Construct literal
            when rules.c != null ->
                rules.c.initializers.compoundLiteral(
                        rules.types.concrete(literal.type(), scope),
                        literal.initializer().clauses().getFirst(),
                        site);
            case ExpressionSyntax.GenericSelection selection ->
                requireNonNull(rules.c).selections.generic(selection, scope);
            case ExpressionSyntax.Intrinsic test
            when rules.c != null && test.name().equals("__builtin_types_compatible_p") ->
                rules.c.selections.compatible(test, scope);
            case ExpressionSyntax.Construct construct ->
                rules.immediates.noteWritten(
                        rules.casts.functional(
                                rules.types.of(construct.type(), scope),
                                rules.initialization.elaborate(construct.initializer(), scope),
                                site),
                        construct.location().index(),
                        construct.initializer().end());
            case ExpressionSyntax.Prefix prefix ->
                rules.operators.prefix(prefix.operator(), value(prefix.operand(), scope), site);
            case ExpressionSyntax.Intrinsic intrinsic -> rules.traits.evaluate(intrinsic, scope);
            case ExpressionSyntax.Reflect reflect -> rules.reflectOperator.elaborate(reflect, site);
            case ExpressionSyntax.TokenLiteral tokens -> rules.injections.literal(tokens, site);
            case ExpressionSyntax.This _ -> rules.ids.self(site);
            case ExpressionSyntax.Postfix postfix ->
                rules.operators.postfix(postfix.operator(), value(postfix.operand(), scope), site);
            case ExpressionSyntax.Subscript subscript ->
                rules.operators.subscript(
                        value(subscript.object(), scope), operands(subscript.arguments(), scope), site);
            case ExpressionSyntax.Conditional conditional -> rules.conditional.elaborate(conditional, site);
            case ExpressionSyntax.Inspect inspect ->
                rules.variableLengths.afterItsBounds(() -> rules.unary.inspect(inspect, site));
            case ExpressionSyntax.SizeofPack pack ->
                Trees.size(rules.packs.length(pack.pack(), scope), site.location());
            case ExpressionSyntax.Requires requires ->
                Trees.bool(rules.constraints.holds(requires, scope), site.location());
            case ExpressionSyntax.Strings strings -> rules.literals.strings(strings, site);
            case ExpressionSyntax.Fold fold -> fold(fold, site);
            case ExpressionSyntax.Lambda lambda -> rules.lambdas.elaborate(lambda, site);
            case ExpressionSyntax.New creation -> rules.allocation.create(creation, site);
            case ExpressionSyntax.Delete deletion -> rules.allocation.delete(deletion, site);
            case ExpressionSyntax.Throw thrown -> rules.exceptions.raise(thrown, site);
            case ExpressionSyntax.Yield suspension ->
                rules.coroutines.yieldValue(operand(suspension.operand(), scope), site);
            case ExpressionSyntax.Offsetof offsetof -> rules.unary.offsetof(offsetof, site);
            case ExpressionSyntax.ComplexPart part ->
                rules.unary.complexPart(part.imaginary(), value(part.operand(), scope), site);
            case ExpressionSyntax.Statements statements -> rules.statements.expression(statements.block(), site);
            case ExpressionSyntax.LabelAddress address -> rules.statements.labelAddress(address);
            case ExpressionSyntax.Designated _,
                    ExpressionSyntax.Designation _,
                    ExpressionSyntax.Expanded _,
                    ExpressionSyntax.Id _,
                    ExpressionSyntax.Member _,
                    ExpressionSyntax.Parenthesized _,
                    ExpressionSyntax.Braced _,
                    ExpressionSyntax.NumberList _ -> throw Problem.NOT_ALLOWED_HERE.at(site.location(), "this clause");
        };
    }

    /** [temp.variadic] */
    private Expression fold(ExpressionSyntax.Fold fold, Site site) {
        List<Operand> operands = new ArrayList<>();
        for (Packs.Element element : rules.packs.expand(fold.packs(), site.scope()))
            operands.add(operand(fold.pattern(), element.scope()));
        if (fold.initial() != null)
            operands.add(fold.fromLeft() ? 0 : operands.size(), operand(fold.initial(), site.scope()));
        if (operands.isEmpty()) {
            return switch (fold.operator()) {
                case AND, OR -> Trees.bool(fold.operator() == Operator.AND, site.location());
                case COMMA -> new Expression.Zero(BuiltinType.VOID, site.location());
                default ->
                    throw Problem.EMPTY_FOLD.at(site.location(), fold.operator().spelling());
            };
        }
        List<Operand> ordered = fold.fromLeft() ? operands : operands.reversed();
        Operand result = ordered.getFirst();
        for (Operand next : ordered.subList(1, ordered.size())) {
            result = new Operand.Value(
                    fold.fromLeft()
                            ? rules.operators.binary(fold.operator(), result, next, site)
                            : rules.operators.binary(fold.operator(), next, result, site));
        }
        return resolve(result, site);
    }
}
