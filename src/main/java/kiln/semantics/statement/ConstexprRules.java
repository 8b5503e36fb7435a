package kiln.semantics.statement;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import java.util.List;
import kiln.diagnostic.Note;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Operands;
import kiln.model.tree.Statement;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.classes.MemberInitializers;
import kiln.source.Location;
import kiln.syntax.BodySyntax;
import kiln.syntax.Declaration;
import kiln.syntax.Specifier;
import kiln.syntax.StatementSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [dcl.constexpr] What each standard lets a constexpr function be and contain. An instantiation that breaks a rule is merely not constant. */
public final class ConstexprRules extends RuleSet {
    public ConstexprRules(Rules rules) {
        super(rules);
    }

    public void checkDeclaration(Function function, Declaration.Simple declaration) {
        Location location = declaration.location();
        if (declaration.has(Specifier.CONSTINIT)
                || (declaration.has(Specifier.CONSTEXPR) && declaration.has(Specifier.CONSTEVAL)))
            throw Problem.MISPLACED_SPECIFIER.at(declaration.specifiers().location(), "a function");
        if (!declaration.has(Specifier.CONSTEXPR) && !declaration.has(Specifier.CONSTEVAL)) return;
        boolean isMain = function.name().equals("main") && function.owner() == rules.global;
        boolean allocates =
                function.name().startsWith("operator new") || function.name().startsWith("operator delete");
        if (isMain || (declaration.has(Specifier.CONSTEVAL) && (function.isDestructor() || allocates)))
            throw Problem.MISPLACED_SPECIFIER.at(location, "this function");
        if (function.isDestructor() && !since(Standard.CXX20))
            throw Problem.NEEDS_LATER_STANDARD.at(location, "a constexpr destructor", "C++20");
        if (function.is(Function.Trait.VIRTUAL) && !since(Standard.CXX20))
            rules.errors.pedantic(location, Problem.NEEDS_LATER_STANDARD, "a constexpr virtual function", "C++20");
        if ((function.isConstructor() || function.isDestructor())
                && function.parent().hasVirtualBases()) {
            if (since(Standard.CXX26)) throw new Unsupported(location, "virtual bases in constant expressions");
            throw Problem.NOT_IN_CONSTEXPR.at(location, "a class with a virtual base");
        }
    }

    /** A function that breaks a rule stops being constexpr, so that each use of it as one is reported too. */
    void checkDefinition(Function function, Written<Declaration.Simple> definition, FunctionBody body) {
        if (!definition.syntax().has(Specifier.CONSTEXPR)
                && !definition.syntax().has(Specifier.CONSTEVAL)) return;
        if (!rules.errors.reporting(() -> checkRules(function, definition, body)))
            function.remove(Function.Trait.CONSTEXPR);
    }

    void checkLabel(Function function, Location location) {
        if (!since(Standard.CXX23) && function.is(Function.Trait.CONSTEXPR) && !function.isLambda())
            rules.errors.pedantic(location, Problem.NEEDS_LATER_STANDARD, "a label in a constexpr function", "C++23");
    }

    /** [dcl.fct.def.default] */
    public void checkDefaulted(Function function, Declaration.Simple declaration) {
        boolean claims = declaration.has(Specifier.CONSTEXPR) || declaration.has(Specifier.CONSTEVAL);
        if (claims
                && !since(Standard.CXX23)
                && !rules.defaulted.isDeleted(function)
                && !rules.defaulted.canBeConstexpr(function)) {
            throw Problem.NOT_IN_CONSTEXPR.at(declaration.location(), "a defaulted definition that is not constexpr");
        }
    }

    private void checkRules(Function function, Written<Declaration.Simple> definition, FunctionBody body) {
        Location location = definition.syntax().location();
        if (rules.tokens.isInSystemHeader(location)) return;
        BodySyntax syntax = requireNonNull(definition.syntax().body()).get();
        if (syntax.isCoroutine()) throw Problem.NOT_IN_CONSTEXPR.at(location, "a suspension");
        if (!since(Standard.CXX14)) checkSingleReturn(function, syntax);
        if (since(Standard.CXX23) || definition.scope().isInstantiated()) return;
        if (!function.isConstructor() && !function.isDestructor())
            requireLiteral(function.type().result(), location);
        for (Variable parameter : body.parameters()) requireLiteral(parameter.type(), location);
        for (FunctionBody.Initializer initializer : body.initializers()) {
            if (!since(Standard.CXX20) && MemberInitializers.leavesUninitialized(initializer.value()))
                throw Problem.NOT_IN_CONSTEXPR.at(location, "an uninitialised member");
            requirePossiblyConstant(initializer.value());
        }
        check(body.statement());
        checkUnconditional(body.statement());
    }

    private void requireLiteral(Type type, Location location) {
        if (!rules.properties.isLiteral(type)) throw Problem.NOT_LITERAL.at(location, type);
    }

    /** C++11 allows one return statement, beside declarations that define no object. */
    private void checkSingleReturn(Function function, BodySyntax body) {
        int returns = 0;
        List<StatementSyntax> statements = flattened(body.statement());
        if (statements.isEmpty()
                && !function.isConstructor()
                && !function.type().result().isVoid())
            throw Problem.NEEDS_LATER_STANDARD.at(body.end(), "a constexpr function with no return statement", "C++14");
        for (StatementSyntax statement : statements) {
            boolean allowed = statement instanceof StatementSyntax.Empty
                    || statement instanceof StatementSyntax.Postponed
                    || (statement instanceof StatementSyntax.Return && !function.isConstructor() && ++returns == 1)
                    || (statement instanceof StatementSyntax.Declare declare
                            && declare.declarations().stream()
                                    .noneMatch(each -> each instanceof Declaration.Simple simple
                                            && !simple.has(Specifier.TYPEDEF)));
            if (!allowed)
                throw Problem.NEEDS_LATER_STANDARD
                        .at(body.end(), "a constexpr function that is more than one return statement", "C++14")
                        .withNote(new Note(statement.location(), "this statement is one too many"));
            if (statement instanceof StatementSyntax.Declare declare
                    && declare.declarations().stream().anyMatch(ConstexprRules::definesType))
                rules.errors.pedantic(
                        statement.location(),
                        Problem.NEEDS_LATER_STANDARD,
                        "a type defined in a constexpr function",
                        "C++14");
        }
    }

    private static boolean definesType(Declaration declaration) {
        TypeSpecifier type = declaration.typeSpecifier();
        return type instanceof TypeSpecifier.ClassDefinition || type instanceof TypeSpecifier.EnumDefinition;
    }

    /** The compilers see through inner braces and a function-try-block. */
    private static List<StatementSyntax> flattened(StatementSyntax statement) {
        if (statement instanceof StatementSyntax.Try attempt) return flattened(attempt.body());
        return statement instanceof StatementSyntax.Block block
                ? block.statements().stream()
                        .flatMap(inner -> flattened(inner).stream())
                        .toList()
                : List.of(statement);
    }

    private void check(@Nullable Statement statement) {
        switch (statement) {
            case Statement.Block block -> block.statements().forEach(this::check);
            case Statement.If branch ->
                Arrays.asList(branch.then(), branch.otherwise()).forEach(this::check);
            case Statement.Loop loop -> check(loop.body());
            case Statement.DoLoop loop -> check(loop.body());
            case Statement.Switch choice -> check(choice.body());
            case Statement.Try attempt -> {
                if (!since(Standard.CXX20))
                    rules.errors.pedantic(
                            attempt.location(),
                            Problem.NEEDS_LATER_STANDARD,
                            "a try block in a constexpr function",
                            "C++20");
                check(attempt.body());
                for (Statement.Handler handler : attempt.handlers()) check(handler.body());
            }
            case Statement.Declare declare -> rules.errors.reporting(() -> check(declare.variable()));
            case Statement.Goto jump -> rules.errors.report(Problem.NOT_IN_CONSTEXPR.at(jump.location(), "goto"));
            case null, default -> {}
        }
    }

    private void check(Variable variable) {
        if (!variable.isAutomatic())
            throw Problem.NOT_IN_CONSTEXPR.at(variable.location(), "a static or thread-local variable");
        requireLiteral(variable.type(), variable.location());
        Expression value = variable.initializer();
        if (!since(Standard.CXX20) && value != null && MemberInitializers.leavesUninitialized(value))
            throw Problem.NOT_IN_CONSTEXPR.at(variable.location(), "an uninitialised variable");
    }

    /** Before C++23 some call must be constant, so what every call executes may not be plainly otherwise. Returns whether the next statement always runs. */
    private boolean checkUnconditional(Statement statement) {
        switch (statement) {
            case Statement.Block block -> {
                return block.statements().stream().allMatch(this::checkUnconditional);
            }
            case Statement.Evaluate evaluate -> requirePossiblyConstant(evaluate.expression());
            case Statement.Declare declare ->
                requirePossiblyConstant(declare.variable().initializer());
            case Statement.Return leave -> requirePossiblyConstant(leave.value());
            case Statement.If branch -> requirePossiblyConstant(branch.condition());
            default -> {}
        }
        return statement instanceof Statement.Evaluate || statement instanceof Statement.Declare;
    }

    private void requirePossiblyConstant(@Nullable Expression expression) {
        if (expression == null
                || expression instanceof Expression.BuiltinCall
                || expression instanceof Expression.Statements) return;
        Function callee =
                expression instanceof Expression.Call call && call.isVirtual() ? null : Operands.callee(expression);
        boolean readsMutableGlobal = expression instanceof Expression.Load(Expression.VariableUse use, var type, var _)
                && type.isScalar()
                && !use.variable().isAutomatic()
                && !use.variable().isPotentiallyConstant();
        if ((callee != null && !callee.is(Function.Trait.CONSTEXPR))
                || expression instanceof Expression.Throw
                || readsMutableGlobal) {
            throw Problem.NEVER_CONSTANT.at(
                    expression.location(),
                    callee != null
                            ? "calls '" + callee + "', which is not constexpr"
                            : readsMutableGlobal ? "reads a variable that is not constant" : "throws");
        }
        List<Expression> operands = Operands.of(expression);
        boolean branches = expression instanceof Expression.Conditional || expression instanceof Expression.Logical;
        for (Expression operand : branches ? operands.subList(0, 1) : operands) requirePossiblyConstant(operand);
    }
}
