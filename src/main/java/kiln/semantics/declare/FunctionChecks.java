package kiln.semantics.declare;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.classes.SpecialMembers;
import kiln.semantics.expression.DefaultArguments;
import kiln.semantics.overload.OverloadResolution;
import kiln.semantics.template.FunctionTemplate;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Fundamental;
import kiln.syntax.Operator;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Qualifiers;
import kiln.syntax.RefQualifier;
import kiln.syntax.Specifier;

/** The rules that a function's declaration can break, by itself or against an earlier one. */
final class FunctionChecks extends RuleSet {
    private static final String LITERAL_OPERATOR = "operator\"\"";

    FunctionChecks(Rules rules) {
        super(rules);
    }

    void check(Entity entity, Declaration.Simple declaration, Scope scope) {
        Function function = FunctionTemplate.prototypeOf(entity);
        Location location = declaration.location();
        checkSpecifiers(entity, declaration, scope);
        if (entity == function) rules.immediates.checkDeclaration(function, location);
        rules.annotations.check(function, declaration, scope);
        if (!function.hasThis() && function.type().isQualified())
            throw Problem.INVALID_TYPE.at(location, "a non-member or static function of type", function.type());
        if (declaration.body() != null && scope.isLocal())
            throw Problem.NOT_ALLOWED_HERE.at(location, "a function definition");
        if (function.name().equals("main")
                && function.owner() == rules.global
                && function.type().result() != BuiltinType.INT)
            throw Problem.INVALID_SIGNATURE.at(location, function, "must return int");
        Declarator.FunctionPart part = declaration.declarator().function();
        if (part != null) checkParameters(function, part, location);
        if (function.name().startsWith(LITERAL_OPERATOR)) checkLiteralOperator(entity, location);
        if ((function.isConstructor() || function.isDestructor())
                && function.type().isQualified())
            throw Problem.INVALID_SIGNATURE.at(location, function, "cannot have qualifiers");
        if (entity != function && function.isDestructor())
            throw Problem.INVALID_SIGNATURE.at(location, function, "cannot be a template");
        if (function.type().isDependent()) return;
        checkSpecialMember(entity, declaration);
        if (function.name().startsWith("operator") && rules.tokens.kind(location.index()) == TokenKind.OPERATOR)
            checkOperator(function, entity != function, location);
    }

    /** [except.spec], [dcl.fct.def.delete], [dcl.fct.default] {@code later} is the function as the new declaration alone gives it. */
    void checkRedeclaration(Entity earlier, Function later, Declaration.Simple declaration, Scope scope) {
        Function function = FunctionTemplate.prototypeOf(earlier);
        Location location = declaration.location();
        Written<Declaration.Simple> first = function.declarations().getFirst();
        if (rules.tokens.isInSystemHeader(first.syntax().location())
                || first.scope().isInstantiated()) return;
        if (declaration.has(Specifier.DELETED))
            rules.errors.pedantic(
                    location, Problem.INVALID_SIGNATURE, function, "can be deleted only where it is first declared");
        if (!(declaration.declarator().function() instanceof Declarator.FunctionPart part)
                || !(first.syntax().declarator().function() instanceof Declarator.FunctionPart original)) return;
        if (!scope.isLocal()
                && !first.scope().isLocal()
                && part.parameters().size() == original.parameters().size()) {
            for (int index = 0; index < part.parameters().size(); index++) {
                if (part.parameters().get(index).defaultArgument() != null
                        && original.parameters().get(index).defaultArgument() != null)
                    throw Problem.NOT_ALLOWED_HERE.at(location, "a second default argument");
            }
        }
        if (function.isDestructor()
                || function.name().startsWith("operator delete")
                || Attribute.find(first.syntax().attributes(), "nothrow") != null) return;
        rules.classes.whenOutermostIsComplete(() -> {
            boolean differs = earlier == function
                    ? rules.exceptions.isNoexcept(function) != rules.exceptions.isNoexcept(later)
                    : (original.exceptions() == Declarator.Throwing.NEVER
                                    && part.exceptions() == Declarator.Throwing.UNSPECIFIED)
                            || (part.exceptions() == Declarator.Throwing.NEVER
                                    && original.exceptions() == Declarator.Throwing.UNSPECIFIED);
            if (differs && !declaration.has(Specifier.DEFAULTED))
                rules.errors.report(Problem.INVALID_SIGNATURE.at(
                        location, function, "was declared with another exception specification"));
        });
    }

    /** [over.literal] */
    private void checkLiteralOperator(Entity entity, Location location) {
        Function function = FunctionTemplate.prototypeOf(entity);
        List<Type> parameters = function.type().parameters();
        Type first = parameters.isEmpty() ? BuiltinType.VOID : parameters.getFirst();
        boolean takesString = first.isPointer() && first.pointee().isConst() && isCharacter(first.pointee());
        boolean fits = switch (parameters.size()) {
            case 0 -> entity != function || function.specializes() != null;
            case 1 ->
                isCharacter(first)
                        || first.is(Fundamental.UNSIGNED_LONG_LONG)
                        || first.is(Fundamental.LONG_DOUBLE)
                        || (takesString && first.pointee().unqualified() == rules.charType());
            default -> parameters.size() == 2 && takesString && parameters.getLast() == BuiltinType.SIZE;
        };
        if (!fits
                || function.isMember()
                || function.type().isVariadic()
                || (entity != function && !parameters.isEmpty()))
            throw Problem.INVALID_SIGNATURE.at(location, function, "is not a valid literal operator");
    }

    private boolean isCharacter(Type type) {
        return type.unqualified() == rules.charType()
                || type.is(Fundamental.WCHAR)
                || type.is(Fundamental.CHAR8)
                || type.is(Fundamental.CHAR16)
                || type.is(Fundamental.CHAR32);
    }

    private void checkSpecifiers(Entity entity, Declaration.Simple declaration, Scope scope) {
        Function function = FunctionTemplate.prototypeOf(entity);
        boolean inClass = scope.kind() == Scope.Kind.CLASS && !declaration.has(Specifier.FRIEND);
        boolean isTemplated = entity != function
                || function.is(Function.Trait.INSTANTIATED)
                || function.is(Function.Trait.EXPLICITLY_SPECIALIZED);
        boolean misplaced = declaration.has(Specifier.MUTABLE)
                || declaration.has(Specifier.THREAD_LOCAL)
                || (declaration.has(Specifier.VIRTUAL)
                        && (!inClass || entity != function || function.is(Function.Trait.DEDUCED_RETURN)))
                || (declaration.has(Specifier.EXPLICIT)
                        && !(inClass && (function.isConstructor() || function.isConversion())))
                || (declaration.has(Specifier.STATIC) && (function.isConstructor() || function.isDestructor()))
                || (declaration.constraint() != null && !isTemplated);
        if (misplaced) throw Problem.MISPLACED_SPECIFIER.at(declaration.location(), "this function");
        if (function.isConversion() && declaration.specifiers().type() != null)
            throw Problem.INVALID_SIGNATURE.at(declaration.location(), function, "cannot have a return type");
    }

    /** [dcl.fct.default] */
    private void checkParameters(Function function, Declarator.FunctionPart part, Location location) {
        Set<String> names = new HashSet<>();
        boolean defaulted = false;
        for (int index = 0; index < part.parameters().size(); index++) {
            ParameterSyntax parameter = part.parameters().get(index);
            String name = parameter.declarator().identifier();
            if (!name.isEmpty() && !names.add(name))
                throw Problem.REDECLARED.at(parameter.declarator().location(), name);
            if (defaulted
                    && parameter.packs().isEmpty()
                    && !DefaultArguments.exist(function, index)
                    && !function.type().isDependent()) {
                throw Problem.INVALID_SIGNATURE.at(location, function, "lacks a default argument after an earlier one");
            }
            defaulted |= parameter.defaultArgument() != null;
        }
    }

    private void checkSpecialMember(Entity entity, Declaration.Simple declaration) {
        Function function = FunctionTemplate.prototypeOf(entity);
        Location location = declaration.location();
        List<Type> parameters = function.type().parameters();
        if ((function.isDestructor() || function.isConversion())
                && parameters.size() > (function.is(Function.Trait.EXPLICIT_OBJECT) ? 1 : 0)) {
            throw Problem.INVALID_SIGNATURE.at(location, function, "cannot have parameters");
        }
        if (function.isConstructor()
                && !parameters.isEmpty()
                && parameters.getFirst() == function.parent().type()
                && OverloadResolution.acceptsCount(function, 1)
                && entity == function) {
            throw Problem.INVALID_SIGNATURE.at(location, function, "cannot take its own class by value");
        }
        if (declaration.has(Specifier.DEFAULTED) && (entity != function || !canBeDefaulted(function)))
            throw Problem.CANNOT_BE_DEFAULTED.at(location, function);
    }

    /** [dcl.fct.def.default], [class.compare.default] */
    private static boolean canBeDefaulted(Function function) {
        FunctionType type = function.type();
        SpecialMembers.Kind kind = SpecialMembers.kindOf(function);
        if (kind == SpecialMembers.Kind.COPY_ASSIGNMENT || kind == SpecialMembers.Kind.MOVE_ASSIGNMENT)
            return type.result() == function.parent().type().reference(false)
                    && type.parameters().getLast().isReference();
        if (kind != SpecialMembers.Kind.NONE) return type.parameters().size() == (kind.copiesOrMoves() ? 1 : 0);
        Operator operator = Operator.named(function.name());
        if (operator == null
                || !operator.isComparison()
                || (operator != Operator.THREE_WAY && type.result() != BuiltinType.BOOL)) return false;
        List<Type> operands = new ArrayList<>(type.parameters());
        if (function.hasThis())
            operands.add(function.parent()
                    .type()
                    .with(type.objectQualifiers())
                    .reference(type.refQualifier() == RefQualifier.RVALUE));
        Type compared = operands.isEmpty() ? BuiltinType.VOID : operands.getFirst();
        Type owner = compared.nonReference().unqualified();
        if (!owner.isClass()
                || operands.getLast() != compared
                || (compared != owner
                        && compared != owner.with(Qualifiers.CONST).reference(false))) return false;
        return function.isMember()
                ? function.parent() == owner.asClass()
                : owner.asClass().friends().contains(function);
    }

    /** [over.oper], [basic.stc.dynamic] */
    private void checkOperator(Function function, boolean isTemplate, Location location) {
        List<Type> parameters = function.type().parameters();
        if (function.name().startsWith("operator new") || function.name().startsWith("operator delete")) {
            boolean allocates = function.name().startsWith("operator new");
            boolean valid = !parameters.isEmpty()
                    && (function.isMember() || function.owner() == rules.global)
                    && (allocates
                            ? function.type().result().unqualified() == BuiltinType.VOID.pointer()
                                    && parameters.getFirst() == BuiltinType.SIZE
                            : function.type().result().isVoid());
            if (!valid)
                throw Problem.INVALID_SIGNATURE.at(
                        location, function, "is not a valid allocation or deallocation function");
            return;
        }
        Operator operator = Operator.named(function.name());
        if (operator == null
                || operator == Operator.CALL
                || (operator == Operator.SUBSCRIPT
                        && function.isMember()
                        && (since(Standard.CXX23) || function.is(Function.Trait.STATIC)))) return;
        boolean mustBeMember =
                operator == Operator.ASSIGN || operator == Operator.SUBSCRIPT || operator == Operator.ARROW;
        boolean hasUserType = function.isMember()
                || isTemplate
                || parameters.stream()
                        .anyMatch(type -> type.nonReference().isClass()
                                || type.nonReference().isEnum());
        if (function.is(Function.Trait.STATIC) || (mustBeMember && !function.isMember()) || !hasUserType)
            throw Problem.INVALID_SIGNATURE.at(
                    location, function, "must be a non-static member, or take a class or enumeration");
        int operands = parameters.size() + (function.hasThis() ? 1 : 0);
        boolean fits = switch (operator) {
            case PLUS, MINUS, STAR, AMPERSAND -> operands == 1 || operands == 2;
            case INCREMENT, DECREMENT -> operands == 1 || (operands == 2 && parameters.getLast() == BuiltinType.INT);
            case COMPLEMENT, NOT, ARROW, AWAIT -> operands == 1;
            default -> operands == 2;
        };
        if (!fits || (!parameters.isEmpty() && DefaultArguments.exist(function, parameters.size() - 1)))
            throw Problem.INVALID_SIGNATURE.at(location, function, "has the wrong parameters for its operator");
    }
}
