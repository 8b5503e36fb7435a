package kiln.semantics.classes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.ConstructionOrder;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.tree.Operands;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ReferenceType;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.classes.SpecialMembers.Kind;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.type.TypeProperties;
import kiln.source.Location;
import kiln.syntax.Operator;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/**
 * [dcl.fct.def.default] The definitions of defaulted functions and inherited constructors. Whether one is deleted, trivial or
 * constexpr is read off a trial definition.
 */
public final class DefaultedFunctions extends RuleSet {
    private record Verdict(boolean trivial, List<Expression> operations) {}

    private final Map<Function, Verdict> verdicts = new HashMap<>();

    public DefaultedFunctions(Rules rules) {
        super(rules);
    }

    private static boolean isSynthesized(Function function) {
        return function.is(Function.Trait.DEFAULTED) || (function.isConstructor() && function.delegate() != null);
    }

    public boolean isDeleted(Function function) {
        if (isSynthesized(function) && !function.is(Function.Trait.DELETED)) settle(function);
        return function.is(Function.Trait.DELETED);
    }

    public boolean isTrivial(Function function) {
        return function.is(Function.Trait.DEFAULTED)
                ? settle(function).trivial()
                : function.isDestructor() && function.is(Function.Trait.DELETED);
    }

    public boolean isConstexpr(Function function) {
        return !isDeleted(function) && function.is(Function.Trait.CONSTEXPR);
    }

    /** What the function does, default member initialisers aside, for its exception specification. */
    public List<Expression> operations(Function function) {
        return settle(function).operations();
    }

    private Verdict settle(Function function) {
        Verdict verdict = verdicts.get(function);
        if (verdict != null) return verdict;
        // A class can ask about itself through its members' constraints.
        verdicts.put(function, new Verdict(false, List.of()));
        List<Expression> operations = new ArrayList<>();
        boolean valid =
                isValid(() -> rules.errors.substituting(function, Location.NONE, () -> define(function, operations)));
        if (!valid) function.add(Function.Trait.DELETED);
        verdict = new Verdict(isTrivial(function, operations), operations);
        verdicts.put(function, verdict);
        boolean declaredConstexpr = !function.declarations().isEmpty()
                && function.declarations().getFirst().syntax().has(Specifier.CONSTEXPR);
        if (!canBeConstexpr(function, operations) && !(declaredConstexpr && verdict.trivial()))
            function.remove(Function.Trait.CONSTEXPR);
        return verdict;
    }

    private boolean isTrivial(Function function, List<Expression> operations) {
        Kind kind = SpecialMembers.kindOf(function);
        if (kind == Kind.NONE) return false;
        ClassEntity entity = function.parent();
        if (kind == Kind.DESTRUCTOR)
            return !function.is(Function.Trait.VIRTUAL)
                    && TypeProperties.allSubobjects(entity, rules.properties::hasTrivialDestructor);
        if (entity.isDynamic() || (kind == Kind.DEFAULT_CONSTRUCTOR && hasMemberInitializer(entity))) return false;
        for (Expression operation : operations) {
            if (callsAnything(operation)) return false;
        }
        return true;
    }

    private static boolean callsAnything(Expression operation) {
        return Operands.anyMatch(operation, part -> Operands.callee(part) != null);
    }

    public static boolean hasMemberInitializer(ClassEntity entity) {
        for (Field field : entity.fields()) {
            if (field.initializer() != null
                    || (field.isAnonymousAggregate()
                            && hasMemberInitializer(field.type().asClass()))) return true;
        }
        return false;
    }

    public boolean canBeConstexpr(Function function) {
        return canBeConstexpr(function, operations(function));
    }

    private boolean canBeConstexpr(Function function, List<Expression> operations) {
        Kind kind = SpecialMembers.kindOf(function);
        boolean initializesNoVariant = kind == Kind.DEFAULT_CONSTRUCTOR
                && function.parent().isUnion()
                && !function.parent().fields().isEmpty()
                && !hasMemberInitializer(function.parent());
        if (initializesNoVariant && !since(Standard.CXX20)) return false;
        if ((function.isConstructor() || function.isDestructor())
                && function.parent().hasVirtualBases()) return false;
        if (kind == Kind.DESTRUCTOR) {
            return since(Standard.CXX20)
                    && TypeProperties.allSubobjects(
                            function.parent(),
                            type -> rules.properties.hasTrivialDestructor(type)
                                    || isConstexpr(rules.specialMembers.destructor(
                                            requireNonNull(TypeProperties.elementClass(type)))));
        }
        if ((kind == Kind.COPY_ASSIGNMENT || kind == Kind.MOVE_ASSIGNMENT) && !since(Standard.CXX14)) return false;
        for (Expression operation : operations) {
            if (Operands.anyMatch(
                    operation,
                    part -> Operands.callee(part) instanceof Function callee && !callee.is(Function.Trait.CONSTEXPR)))
                return false;
            if (!since(Standard.CXX20) && MemberInitializers.leavesUninitialized(operation)) return false;
        }
        return true;
    }

    public FunctionBody body(Function function) {
        return define(function, null);
    }

    /** A trial definition adds its operations to {@code trial}, and leaves out default member initialisers. */
    private FunctionBody define(Function function, @Nullable List<Expression> trial) {
        Scope outer = function.isMember()
                ? function.parent().scope()
                : function.declarations().getLast().scope();
        Scope scope = outer.enter(Scope.Kind.FUNCTION, function);
        if (function.hasThis())
            scope.setThisType(function.parent().type().with(function.type().objectQualifiers()));
        Site site = new Site(scope, function.location());
        List<Variable> parameters = Trees.parameters(function);
        List<Expression> operations = trial == null ? new ArrayList<>() : trial;
        List<FunctionBody.Initializer> initializers = List.of();
        List<Statement> statements = new ArrayList<>();
        Kind kind = function.delegate() != null ? Kind.DEFAULT_CONSTRUCTOR : SpecialMembers.kindOf(function);
        boolean promisesTooMuch = (kind == Kind.COPY_CONSTRUCTOR || kind == Kind.COPY_ASSIGNMENT)
                && parameters.getLast().type().nonReference().isConst()
                && !rules.specialMembers.subobjectsCopyFromConst(function.parent(), kind);
        if (promisesTooMuch) throw Problem.NOT_ALLOWED_HERE.at(site.location(), "a copy from a const object");
        switch (kind) {
            case DEFAULT_CONSTRUCTOR ->
                initializers = rules.memberInitializers.implicit(function, parameters, trial != null, site);
            case COPY_CONSTRUCTOR, MOVE_CONSTRUCTOR ->
                initializers = copies(function.parent(), source(parameters, kind, site), site);
            case COPY_ASSIGNMENT, MOVE_ASSIGNMENT -> assign(function, parameters, kind, operations, statements, site);
            case DESTRUCTOR -> requireDestructibleSubobjects(function.parent(), site, true);
            case NONE -> rules.comparisons.define(function, parameters, operations, statements, site);
        }
        for (FunctionBody.Initializer initializer : initializers) operations.add(initializer.value());
        if (function.isConstructor()) requireDestructibleSubobjects(function.parent(), site, false);
        return new FunctionBody(
                parameters,
                initializers,
                new Statement.Block(statements, site.location(), site.location()),
                site.location());
    }

    private static Expression source(List<Variable> parameters, Kind kind, Site site) {
        Expression source = Trees.use(parameters.getLast(), site.location());
        return kind.moves() ? Trees.asXvalue(source) : source;
    }

    public void useSubobjectDestructors(ClassEntity entity, Site site) {
        requireDestructibleSubobjects(entity, site, false);
    }

    private void requireDestructibleSubobjects(ClassEntity entity, Site site, boolean withVariants) {
        for (ClassEntity.Base base : entity.bases()) {
            if (!base.isVirtual() || !rules.overriding.isAbstract(entity))
                rules.specialMembers.useDestructor(base.entity().type(), site);
        }
        for (Field field : entity.fields()) {
            if (!entity.isUnion() && !field.isAnonymousAggregate())
                rules.specialMembers.useDestructor(field.type(), site);
            else if (withVariants && !rules.properties.hasTrivialDestructor(field.type()))
                throw Problem.NON_TRIVIAL_VARIANT.at(site.location(), field.name());
            else if (withVariants) rules.specialMembers.useDestructor(field.type(), site);
        }
    }

    private List<FunctionBody.Initializer> copies(ClassEntity entity, Expression source, Site site) {
        List<FunctionBody.Initializer> initializers = new ArrayList<>();
        for (ClassEntity.Base base : ConstructionOrder.ofBases(entity)) {
            Initializer from = Initializer.direct(List.of(new Operand.Value(Hierarchy.along(source, List.of(base)))));
            initializers.add(new FunctionBody.OfBase(base, rules.initialization.base(from, base.entity(), site)));
        }
        for (Field field : entity.fields()) {
            if (field.isPadding() || (field.type() instanceof ArrayType array && array.length() <= 0)) continue;
            Expression part = Trees.member(source, field, site.location());
            if (field.type() instanceof ReferenceType reference && reference.isRvalue() && !source.isLvalue())
                part = Trees.asXvalue(part);
            Expression value = field.type().isArray()
                    ? rules.initialization.copyArray(part, true, site)
                    : rules.initialization.direct(List.of(new Operand.Value(part)), field.type(), site);
            requireTrivialIfVariant(entity, field, value, site);
            initializers.add(new FunctionBody.OfMember(List.of(field), value));
        }
        return entity.isUnion()
                ? List.of(new FunctionBody.Delegating(new Expression.Load(source, entity.type(), site.location())))
                : initializers;
    }

    static void requireTrivialIfVariant(ClassEntity entity, Field field, Expression operation, Site site) {
        if (entity.isUnion() && callsAnything(operation))
            throw Problem.NON_TRIVIAL_VARIANT.at(site.location(), field.name());
    }

    private void assign(
            Function function,
            List<Variable> parameters,
            Kind kind,
            List<Expression> operations,
            List<Statement> statements,
            Site site) {
        ClassEntity entity = function.parent();
        Location location = site.location();
        Expression source = source(parameters, kind, site);
        Expression target = function.hasThis()
                ? Trees.dereference(new Expression.This(entity.type().pointer(), location), location)
                : Trees.use(parameters.getFirst(), location);
        for (ClassEntity.Base base : entity.bases()) {
            statements.add(rules.access.throughWholeObject(() -> assignment(
                    Hierarchy.along(target, List.of(base)), Hierarchy.along(source, List.of(base)), operations, site)));
        }
        for (Field field : entity.fields()) {
            if (field.isPadding() || (field.type() instanceof ArrayType array && array.length() <= 0)) continue;
            if (field.type().isReference()) throw Problem.NOT_ASSIGNABLE.at(location, field.type());
            statements.add(assignment(
                    Trees.member(target, field, location), Trees.member(source, field, location), operations, site));
            requireTrivialIfVariant(entity, field, operations.getLast(), site);
        }
        if (entity.isUnion()) {
            statements.clear();
            statements.add(new Statement.Evaluate(new Expression.Assign(target, source, location), location));
        }
        statements.add(new Statement.Return(target, location));
    }

    private Statement assignment(Expression target, Expression source, List<Expression> operations, Site site) {
        if (target.type() instanceof ArrayType array) {
            Variable index = Trees.hiddenVariable("index", BuiltinType.SIZE, Trees.size(0, site.location()), site);
            Expression position = Trees.load(Trees.use(index, site.location()));
            Statement each =
                    assignment(Trees.element(target, position), Trees.element(source, position), operations, site);
            return callsAnything(operations.getLast())
                    ? Trees.countedLoop(index, array.length(), each)
                    : new Statement.Evaluate(new Expression.Assign(target, source, site.location()), site.location());
        }
        Operand from = new Operand.Value(source);
        Expression operation = target.type().isClass()
                ? rules.calls.ownMember(target, Operator.ASSIGN.functionName(), List.of(from), site)
                : rules.operators.binary(Operator.ASSIGN, new Operand.Value(target), from, site);
        operations.add(operation);
        return new Statement.Evaluate(rules.values.discard(operation, site), site.location());
    }
}
