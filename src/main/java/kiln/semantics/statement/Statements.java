package kiln.semantics.statement;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.BuiltinType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.parse.BlockParser;
import kiln.semantics.Constants;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Arithmetic;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.type.TypeElaborator;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.StatementSyntax;
import org.jspecify.annotations.Nullable;

/** [stmt] */
public final class Statements extends RuleSet {
    public Statements(Rules rules) {
        super(rules);
    }

    private BodyState body(Location location) {
        BodyState body = rules.context.body();
        if (body == null) throw Problem.NOT_ALLOWED_HERE.at(location, "this statement");
        return body;
    }

    /** A statement in a scope of its own. After an error, which is reported, analysis carries on. */
    Statement elaborate(StatementSyntax syntax, Scope scope) {
        boolean isScoped = syntax instanceof StatementSyntax.Block || syntax instanceof StatementSyntax.Evaluate;
        return block(
                sequence(List.of(syntax), false, () -> {}, isScoped ? scope : scope.enter(Scope.Kind.BLOCK)),
                syntax.location());
    }

    static Statement block(List<Statement> statements, Location location) {
        boolean alone = statements.size() == 1
                && !(statements.getFirst() instanceof Statement.Declare)
                && !(statements.getFirst() instanceof Statement.Case);
        return alone ? statements.getFirst() : new Statement.Block(statements, location, location);
    }

    private @Nullable Statement optional(@Nullable StatementSyntax syntax, Scope scope) {
        return syntax == null ? null : elaborate(syntax, scope);
    }

    public void add(@Nullable StatementSyntax syntax, Scope scope, List<Statement> into) {
        if (syntax == null) return;
        BodyState body = rules.context.body();
        Jumps.Region outer = body == null ? null : body.jumps.current();
        int first = into.size();
        int bounds = body == null ? 0 : body.bounds.size();
        try {
            dispatch(syntax, new Site(scope, syntax.location()), into);
        } catch (IllFormed error) {
            rules.errors.report(error);
        }
        if (body == null || outer == null) return;
        body.evaluateBounds(bounds, into, first);
        // Only what this statement declares in the enclosing block stays in the way of a jump.
        body.jumps.restore(outer);
        if (syntax instanceof StatementSyntax.Declare
                || syntax instanceof StatementSyntax.Case
                || syntax instanceof StatementSyntax.Labelled) {
            for (Statement statement : into.subList(first, into.size())) {
                if (statement instanceof Statement.Declare declare) body.jumps.declare(declare.variable());
                if (statement instanceof Statement.OnExit)
                    body.jumps.enterBarrier("the scope of a variable that has a cleanup");
            }
        }
    }

    private void dispatch(StatementSyntax syntax, Site site, List<Statement> into) {
        Scope scope = site.scope();
        Location location = site.location();
        switch (syntax) {
            case StatementSyntax.Assume assume -> {
                Expression condition = rules.values.toBool(
                        rules.expressions.value(assume.condition(), scope), new Site(scope, location));
                into.add(new Statement.Evaluate(
                        new Expression.BuiltinCall("assume", List.of(condition), BuiltinType.VOID, location),
                        location));
            }
            case StatementSyntax.Evaluate evaluate ->
                into.add(new Statement.Evaluate(discarded(evaluate.expression(), scope), location));
            case StatementSyntax.Return leave ->
                into.add(new Statement.Return(rules.returns.result(leave.value(), body(location), site), location));
            case StatementSyntax.Block block ->
                into.add(new Statement.Block(
                        sequence(block.statements(), scope.enter(Scope.Kind.BLOCK)), location, block.end()));
            case StatementSyntax.Declare declare ->
                declare.declarations().forEach(declaration -> declare(declaration, scope, into));
            case StatementSyntax.If branch -> into.add(branch(branch, scope.enter(Scope.Kind.STATEMENT)));
            case StatementSyntax.For loop -> into.add(loop(loop, scope.enter(Scope.Kind.STATEMENT)));
            case StatementSyntax.RangeFor loop ->
                into.add(rules.rangeLoops.elaborate(loop, scope.enter(Scope.Kind.STATEMENT)));
            case StatementSyntax.Expansion expansion ->
                into.add(rules.expansions.elaborate(expansion, scope.enter(Scope.Kind.STATEMENT)));
            case StatementSyntax.Do loop ->
                into.add(new Statement.DoLoop(
                        loopBody(loop.body(), scope),
                        test(rules.expressions.value(loop.condition(), scope), site),
                        location));
            case StatementSyntax.Switch choice -> into.add(choice(choice, scope.enter(Scope.Kind.STATEMENT)));
            case StatementSyntax.Case label -> {
                rules.errors.reporting(() -> into.add(label(label, site)));
                add(label.body(), scope, into);
            }
            case StatementSyntax.Break _ -> {
                if (body(location).loopDepth == 0 && body(location).switches.isEmpty())
                    throw Problem.NOT_ALLOWED_HERE.at(location, "'break'");
                into.add(new Statement.Break(location));
            }
            case StatementSyntax.Continue _ -> {
                if (body(location).loopDepth == 0) throw Problem.NOT_ALLOWED_HERE.at(location, "'continue'");
                into.add(new Statement.Continue(location));
            }
            case StatementSyntax.IfConsteval branch -> {
                StatementSyntax immediate = branch.whenConstant();
                Statement whenConstant =
                        immediate == null ? null : rules.constants.manifestly(() -> sealed(immediate, scope));
                into.add(new Statement.IfConsteval(
                        whenConstant,
                        branch.otherwise() instanceof StatementSyntax otherwise ? sealed(otherwise, scope) : null,
                        location));
            }
            case StatementSyntax.Try attempt ->
                into.add(new Statement.Try(
                        sealed(attempt.body(), scope),
                        attempt.handlers().stream()
                                .map(handler -> handler(handler, scope))
                                .toList(),
                        location));
            case StatementSyntax.Labelled labelled -> {
                Jumps jumps = body(location).jumps;
                into.add(jumps.place(jumps.find(labelled.label(), location), location));
                rules.constexprRules.checkLabel(body(location).function(), location);
                add(labelled.body(), scope, into);
            }
            case StatementSyntax.LocalLabels local ->
                local.labels()
                        .forEach(label -> body(location).jumps.declareLocalLabel(label.identifier(), label.location()));
            case StatementSyntax.CoroutineReturn leave -> {
                if (leave.value() != null) rules.expressions.operand(leave.value(), scope);
                into.add(new Statement.RunTimeOnly("co_return", location));
            }
            case StatementSyntax.Goto jump -> {
                Jumps jumps = body(location).jumps;
                into.add(jumps.jump(jumps.current(), jumps.find(jump.label(), location), location));
            }
            case StatementSyntax.ComputedGoto jump ->
                body(location)
                        .computedGotos(location)
                        .jump(Trees.decay(rules.expressions.value(jump.address(), scope)), site, into);
            case StatementSyntax.Assembly assembly -> into.add(InlineAssembly.elaborate(assembly, rules, site));
            case StatementSyntax.Erroneous _ -> throw IllFormed.alreadyReported();
            case StatementSyntax.Empty _, StatementSyntax.Postponed _ -> {}
        }
    }

    private List<Statement> sequence(List<StatementSyntax> statements, Scope scope) {
        return sequence(statements, true, () -> {}, scope);
    }

    /** Statements that are no block of their own may lose their list. {@code last} elaborates what follows them in their scope. */
    private List<Statement> sequence(List<StatementSyntax> statements, boolean isBlock, Runnable last, Scope scope) {
        List<Statement> elaborated = new ArrayList<>(statements.size());
        BodyState body = rules.context.body();
        Jumps.Region outer = body == null ? null : body.jumps.current();
        if (body != null && isBlock) body.jumps.enterBlock(elaborated);
        List<StatementSyntax> parsed = statements;
        while (true) {
            for (StatementSyntax statement : parsed) add(statement, scope, elaborated);
            if (parsed.isEmpty() || !(parsed.getLast() instanceof StatementSyntax.Postponed rest)) break;
            parsed = BlockParser.resume(rules.tokens, rules.options, rules.binder, scope, rest);
        }
        last.run();
        if (body != null && outer != null) body.jumps.restore(outer);
        return elaborated;
    }

    private void declare(Declaration declaration, Scope scope, List<Statement> into) {
        BodyState body = rules.context.body();
        int first = into.size();
        int bounds = body == null ? 0 : body.bounds.size();
        rules.declarations.declare(declaration, scope, into);
        if (body != null) body.evaluateBounds(bounds, into, first);
        if (declaration instanceof Declaration.Simple simple
                && Attribute.find(simple.attributes(), "cleanup") instanceof Attribute cleanup
                && into.size() > first
                && into.getLast() instanceof Statement.Declare(Variable variable, Location location)) {
            if (cleanup.arguments().size() != 1
                    || !(cleanup.arguments().getFirst() instanceof ArgumentSyntax.OfValue(Spanned function)))
                throw Problem.INVALID_ATTRIBUTE.at(cleanup.location(), cleanup.name());
            Site site = new Site(scope, location);
            Operand address = new Operand.Value(Trees.addressOf(Trees.use(variable, location)));
            Expression call =
                    rules.calls.call(rules.expressions.operand(function.expression(), scope), List.of(address), site);
            into.add(new Statement.OnExit(rules.values.discard(call, site), location));
        }
    }

    public Expression labelAddress(ExpressionSyntax.LabelAddress syntax) {
        return body(syntax.location()).computedGotos(syntax.location()).address(syntax.label(), syntax.location());
    }

    private Expression discarded(ExpressionSyntax syntax, Scope scope) {
        return rules.immediates.check(
                rules.values.discard(rules.expressions.value(syntax, scope), new Site(scope, syntax.location())),
                scope);
    }

    Expression test(Expression condition, Site site) {
        return rules.immediates.check(rules.values.toBool(condition, site.at(condition.location())), site.scope());
    }

    /** [stmt.pre] The value of a condition; one that declares a variable adds its declaration. */
    private Expression condition(StatementSyntax.Condition condition, Scope scope, List<Statement> into) {
        Declaration declaration = condition.declaration();
        if (declaration instanceof Declaration.Simple simple
                && (simple.has(Specifier.STATIC) || simple.has(Specifier.EXTERN) || simple.has(Specifier.TYPEDEF)))
            throw Problem.MISPLACED_SPECIFIER.at(simple.location(), "a condition");
        if (declaration == null)
            return rules.expressions.value(
                    requireNonNull(condition.expression()).expression(), scope);
        if (declaration instanceof Declaration.StructuredBindings bindings)
            return Trees.use(rules.bindings.declare(bindings, null, scope, into), declaration.location());
        rules.declarations.declare(declaration, scope, into);
        if (into.isEmpty() || !(into.getLast() instanceof Statement.Declare declare))
            throw Problem.NOT_ALLOWED_HERE.at(declaration.location(), "this declaration");
        return Trees.use(declare.variable(), declaration.location());
    }

    private Statement branch(StatementSyntax.If syntax, Scope scope) {
        List<Statement> statements = new ArrayList<>(1);
        Site site = new Site(scope, syntax.location());
        add(syntax.initial(), scope, statements);
        if (!syntax.isConstexpr()) {
            Expression condition = test(condition(syntax.condition(), scope, statements), site);
            statements.add(new Statement.If(
                    condition, elaborate(syntax.then(), scope), optional(syntax.otherwise(), scope), site.location()));
            return block(statements, site.location());
        }
        Spanned written = syntax.condition().expression();
        Expression condition =
                rules.constants.manifestly(() -> test(condition(syntax.condition(), scope, statements), site));
        boolean holds = Constants.isTrue(
                rules.constants.require(condition, written == null ? null : new Written<>(written, scope)));
        StatementSyntax taken = holds ? syntax.then() : syntax.otherwise();
        StatementSyntax discarded = holds ? syntax.otherwise() : syntax.then();
        if (discarded != null && rules.transcript != null) rules.transcript.discarded(discarded, scope);
        if (taken != null) statements.add(sealed(taken, scope));
        // [stmt.if] Outside a template the discarded statement is still checked.
        if (discarded != null && !scope.isInstantiated())
            rules.context.in(Context.Mode.DISCARDED, () -> sealed(discarded, scope));
        return block(statements, site.location());
    }

    /** A statement that nothing may jump into. */
    private Statement sealed(StatementSyntax syntax, Scope scope) {
        Jumps jumps = body(syntax.location()).jumps;
        Jumps.Region outer = jumps.current();
        jumps.enterBarrier("a try block, a handler or a constant branch");
        Statement statement = elaborate(syntax, scope);
        jumps.restore(outer);
        return statement;
    }

    private Statement loop(StatementSyntax.For syntax, Scope outer) {
        List<Statement> statements = new ArrayList<>(2);
        List<Statement> prepare = new ArrayList<>(0);
        add(syntax.initial(), outer, statements);
        Scope scope = outer.enter(Scope.Kind.STATEMENT);
        Expression condition = syntax.condition() == null
                ? null
                : test(condition(syntax.condition(), scope, prepare), new Site(scope, syntax.location()));
        Expression step = syntax.step() == null ? null : discarded(syntax.step(), scope);
        statements.add(new Statement.Loop(prepare, condition, loopBody(syntax.body(), scope), step, syntax.location()));
        return block(statements, syntax.location());
    }

    Statement loopBody(StatementSyntax syntax, Scope scope) {
        BodyState body = body(syntax.location());
        body.loopDepth++;
        Statement statement = elaborate(syntax, scope);
        body.loopDepth--;
        return statement;
    }

    /** [stmt.expand] A body that break and continue may leave, and that nothing may jump into. */
    public Statement expansionBody(StatementSyntax syntax, Scope scope) {
        BodyState body = body(syntax.location());
        body.loopDepth++;
        Statement statement = sealed(syntax, scope);
        body.loopDepth--;
        return statement;
    }

    private Statement choice(StatementSyntax.Switch syntax, Scope scope) {
        List<Statement> statements = new ArrayList<>(1);
        Site site = new Site(scope, syntax.location());
        body(site.location()).jumps.enterBlock(statements);
        add(syntax.initial(), scope, statements);
        Expression condition = rules.immediates.check(
                Arithmetic.promote(
                        rules.values.toIntegral(condition(syntax.condition(), scope, statements), true, site)),
                scope);
        BodyState.OpenSwitch open = new BodyState.OpenSwitch(
                condition.type(),
                new ArrayList<>(),
                new HashSet<>(),
                body(site.location()).jumps.current());
        List<BodyState.OpenSwitch> switches = body(site.location()).switches;
        switches.add(open);
        Statement body = elaborate(syntax.body(), scope);
        switches.removeLast();
        statements.add(new Statement.Switch(condition, body, open.labels(), site.location()));
        return new Statement.Block(statements, site.location(), site.location());
    }

    private Statement label(StatementSyntax.Case syntax, Site site) {
        List<BodyState.OpenSwitch> switches = body(site.location()).switches;
        if (switches.isEmpty()) throw Problem.NOT_ALLOWED_HERE.at(site.location(), "a case label");
        BodyState.OpenSwitch open = switches.getLast();
        body(site.location()).jumps.arrive(open.region(), site.location());
        Constant first =
                syntax.value() == null ? null : rules.constants.converted(syntax.value(), open.type(), site.scope());
        if (!open.values().add(first == null ? new Constant.Null() : first))
            throw Problem.DUPLICATE_CASE.at(site.location());
        Statement.Case label = new Statement.Case(
                first,
                syntax.last() == null ? first : rules.constants.converted(syntax.last(), open.type(), site.scope()),
                site.location());
        open.labels().add(label);
        return label;
    }

    private Statement.Handler handler(StatementSyntax.Handler syntax, Scope outer) {
        Scope scope = outer.enter(Scope.Kind.STATEMENT);
        Declaration.Simple declaration = syntax.parameter();
        if (declaration == null) return new Statement.Handler(null, null, sealed(syntax.body(), scope));
        Site site = new Site(scope, declaration.location());
        Type declared =
                TypeElaborator.requireConcrete(rules.variables.declaredType(declaration, scope), site.location());
        Type type = declared.isArray() || declared.isFunction() ? declared.decayed() : declared;
        if (type instanceof ReferenceType reference && reference.isRvalue())
            throw Problem.NOT_ALLOWED_HERE.at(site.location(), "an rvalue reference");
        Variable exception =
                Trees.hiddenVariable("", type.nonReference().unqualified().reference(false), null, site);
        Expression value =
                rules.initialization.copy(new Operand.Value(Trees.use(exception, site.location())), type, site);
        Variable parameter = Trees.hiddenVariable(declaration.declarator().identifier(), type, value, site);
        rules.declarations.add(parameter, scope, declaration.declarator().end());
        return new Statement.Handler(parameter, exception, sealed(syntax.body(), scope));
    }

    /** A GNU statement expression has the value of its last statement. */
    public Expression expression(StatementSyntax.Block syntax, Site site) {
        Scope scope = site.scope().enter(Scope.Kind.BLOCK);
        List<StatementSyntax> all = new ArrayList<>(syntax.statements());
        while (!all.isEmpty()
                && all.getLast() instanceof StatementSyntax.Labelled(var label, var body, var location)
                && !(body instanceof StatementSyntax.Empty)) {
            all.set(all.size() - 1, new StatementSyntax.Labelled(label, new StatementSyntax.Empty(location), location));
            all.add(body);
        }
        if (all.isEmpty() || !(all.getLast() instanceof StatementSyntax.Evaluate last)) {
            return new Expression.Statements(
                    sequence(all, scope), new Expression.Zero(BuiltinType.VOID, site.location()), site.location());
        }
        Expression[] result = new Expression[1];
        List<Statement> statements = sequence(
                all.subList(0, all.size() - 1),
                true,
                () -> result[0] = rules.values.prvalue(rules.expressions.value(last.expression(), scope), site),
                scope);
        return new Expression.Statements(statements, result[0], site.location());
    }
}
