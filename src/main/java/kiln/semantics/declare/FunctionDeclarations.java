package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Namespace;
import kiln.model.entity.Specialized;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.NameTable;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.FunctionType;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.TemplateHeads;
import kiln.source.Location;
import kiln.syntax.Access;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import kiln.syntax.Specifier;
import kiln.syntax.Specifiers;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [dcl.fct], [class.friend] First declarations of functions and function templates, and what their declarations say. */
public final class FunctionDeclarations extends RuleSet {
    private final Map<String, Function> withCLinkage = new HashMap<>();
    private final Map<Function, Boolean> explicit = new HashMap<>();

    public FunctionDeclarations(Rules rules) {
        super(rules);
    }

    /** The name under which a function is filed. */
    public static String nameOf(Declaration.Simple declaration) {
        return switch (requireNonNull(declaration.declarator().name())) {
            case Name.Conversion _ -> Function.CONVERSION;
            case Name.Destructor _ -> Function.DESTRUCTOR;
            case Name.Simple simple when declaration.specifiers().type() != null -> simple.identifier();
            default -> Function.CONSTRUCTOR;
        };
    }

    static boolean isDefinition(Declaration.Simple declaration) {
        return declaration.body() != null || declaration.has(Specifier.DEFAULTED) || declaration.has(Specifier.DELETED);
    }

    void declare(Declaration.Simple declaration, Scope scope) {
        Name name = requireNonNull(declaration.declarator().name());
        Declarator.FunctionPart part = declaration.declarator().function();
        boolean specializes = (name instanceof Name.Simple simple
                        && simple.arguments() != null
                        && declaration.specifiers().type() != null)
                || (!declaration.heads().isEmpty()
                        && declaration.heads().getLast().parameters().isEmpty());
        if (declaration.specifiers().type() == null
                && part != null
                && part.trailingReturn() != null
                && name instanceof Name.Simple guided) {
            if (!scope.isDependent())
                rules.guides.declare(
                        guided,
                        create(declaration, scope, scope.entity().enclosingNamespace(), ownHead(declaration)),
                        scope);
        } else if (declaration.has(Specifier.FRIEND)) {
            if (scope.kind() != Scope.Kind.CLASS)
                throw Problem.MISPLACED_SPECIFIER.at(declaration.location(), "a function outside a class");
            if (!scope.isDependent()) declareFriend(declaration, name, specializes, scope);
        } else if (name.qualifier() != null || specializes) {
            if (!scope.isDependent()) rules.redeclarations.declare(declaration, name, scope);
        } else if (scope.kind() == Scope.Kind.CLASS) {
            declareMember(declaration, scope);
        } else {
            Entity entity = inNamespace(declaration, scope);
            // A declaration in a block has no home, which is how a call knows to skip argument-dependent lookup.
            Declared declared = new Declared(
                    entity,
                    declaration.declarator().end().index(),
                    Access.PUBLIC,
                    scope.isLocal() ? null : entity.owner());
            if (!isIn(scope.names(), entity)) {
                rules.conflicts.check(entity, scope, declaration.location());
                scope.names().add(entity.name(), declared);
            }
            define(entity, declaration, scope);
        }
    }

    private static @Nullable TemplateHeadSyntax ownHead(Declaration.Simple declaration) {
        return declaration.heads().isEmpty() ? null : declaration.heads().getLast();
    }

    private static boolean isIn(NameTable table, Entity entity) {
        for (Declared declared : table.all(entity.name())) {
            if (declared.entity() == entity) return true;
        }
        return false;
    }

    /** A function, or a function template if it has a head of its own. Nothing is made visible. */
    public Entity create(Declaration.Simple declaration, Scope scope, Entity owner, @Nullable TemplateHeadSyntax head) {
        Function[] created = new Function[1];
        Entity[] entity = new Entity[1];
        Lazy<FunctionType> type = Lazy.by(() -> rules.errors.belatedly(created[0], () -> {
            Scope inner = head == null ? scope : rules.heads.symbolic(head, scope);
            Supplier<FunctionType> signature = () -> rules.signatures.of(declaration, created[0], entity[0], inner);
            // Until a non-member has been matched with its earlier declarations, it is not known whose friend it is.
            return owner instanceof Namespace ? rules.access.unchecked(signature) : signature.get();
        }));
        Function function = new Function(nameOf(declaration), owner, type, declaration.location());
        created[0] = function;
        entity[0] = head == null ? function : new FunctionTemplate(function, new Written<>(head, scope));
        function.declarations().add(new Written<>(declaration, scope));
        addSpecifiers(function, declaration);
        ImpliedConstexpr.add(function, declaration, rules);
        if (declaration.has(Specifier.DEFAULTED)) {
            function.add(Function.Trait.DEFAULTED);
            function.add(Function.Trait.CONSTEXPR);
        }
        if (scope.isInstantiated()) function.add(Function.Trait.INSTANTIATED);
        if (hasPlaceholderResult(declaration)) function.add(Function.Trait.DEDUCED_RETURN);
        if (owner instanceof ClassEntity) function.add(memberKind(declaration, function.name()));
        return entity[0];
    }

    private static Function.Trait memberKind(Declaration.Simple declaration, String name) {
        if (declaration.has(Specifier.STATIC) || name.startsWith("operator new") || name.startsWith("operator delete"))
            return Function.Trait.STATIC;
        Declarator.FunctionPart part = declaration.declarator().function();
        return part != null
                        && !part.parameters().isEmpty()
                        && part.parameters().getFirst().isExplicitObject()
                ? Function.Trait.EXPLICIT_OBJECT
                : Function.Trait.IMPLICIT_OBJECT;
    }

    private static boolean hasPlaceholderResult(Declaration.Simple declaration) {
        Specifiers specifiers = declaration.declarator().name() instanceof Name.Conversion conversion
                ? conversion.type().specifiers()
                : declaration.specifiers();
        for (List<Declarator.Part> parts = declaration.declarator().parts();
                specifiers.type() instanceof TypeSpecifier.Placeholder; ) {
            if (parts.isEmpty()
                    || !(parts.getFirst() instanceof Declarator.FunctionPart part)
                    || part.trailingReturn() == null) return true;
            specifiers = part.trailingReturn().specifiers();
            parts = part.trailingReturn().declarator().parts();
        }
        return false;
    }

    public static void addSpecifiers(Function function, Declaration.Simple declaration) {
        if (declaration.has(Specifier.CONSTEXPR) || declaration.has(Specifier.CONSTEVAL))
            function.add(Function.Trait.CONSTEXPR);
        if (declaration.has(Specifier.CONSTEVAL)) function.add(Function.Trait.CONSTEVAL);
        if (declaration.has(Specifier.INLINE)) function.add(Function.Trait.INLINE);
        if (declaration.has(Specifier.VIRTUAL)) function.add(Function.Trait.VIRTUAL);
        if (declaration.has(Specifier.C_LINKAGE)) function.add(Function.Trait.C_LINKAGE);
        if (!declaration.trailing().isEmpty()) {
            if (declaration.has(Specifier.PURE)) function.add(Function.Trait.PURE);
            if (declaration.has(Specifier.FINAL)) function.add(Function.Trait.FINAL);
            if (declaration.has(Specifier.DELETED)) function.add(Function.Trait.DELETED);
        }
        List<Attribute> attributes = declaration.attributes();
        if (Attribute.find(attributes, "noreturn") != null) function.add(Function.Trait.NORETURN);
        if (Attribute.find(attributes, "weak") != null) function.add(Function.Trait.WEAK);
    }

    private void declareMember(Declaration.Simple declaration, Scope scope) {
        ClassEntity owner = (ClassEntity) scope.entity();
        Entity entity = create(declaration, scope, owner, ownHead(declaration));
        boolean isChecked = !scope.isDependent() && !scope.isInstantiated() && !rules.isTrusted(declaration.location());
        if (isChecked && rules.redeclarations.find(entity, owner.members(), owner) != null)
            throw Problem.REDECLARED.at(declaration.location(), entity);
        if (isChecked && entity instanceof FunctionTemplate && owner.owner() instanceof Function)
            throw Problem.NOT_ALLOWED_HERE.at(declaration.location(), "a member template of a local class");
        rules.declarations.add(entity, scope, declaration.declarator().end());
        if (owner.isPattern()) return;
        if (entity instanceof Function function) rules.overriding.declare(function, declaration);
        define(entity, declaration, scope);
    }

    /** The member of the innermost namespace that the declaration redeclares, or else the new one, which is not yet visible. */
    private Entity inNamespace(Declaration.Simple declaration, Scope scope) {
        Name name = requireNonNull(declaration.declarator().name());
        if (!(name instanceof Name.Simple simple))
            throw Problem.NOT_ALLOWED_HERE.at(name.location(), "a special member function");
        if (declaration.specifiers().type() == null)
            throw Problem.MISSING_TYPE.at(name.location(), simple.identifier());
        Namespace namespace = scope.entity().enclosingNamespace();
        Entity declared = create(declaration, scope, namespace, ownHead(declaration));
        Function function = FunctionTemplate.prototypeOf(declared);
        boolean isC =
                declaration.has(Specifier.C_LINKAGE) && declared == function && !declaration.has(Specifier.STATIC);
        // [temp.inst] Working out a friend's type may declare further friends, which must not meet this one half made.
        if (declared == function
                && declaration.has(Specifier.FRIEND)
                && scope.isInstantiated()
                && (function.is(Function.Trait.DEDUCED_RETURN) || !rules.isTrusted(declaration.location())))
            function.type();
        Entity earlier = isC ? withCLinkage.get(function.name()) : null;
        // [temp.friend] A constrained friend that is no template is distinct in every class.
        boolean distinct = declaration.has(Specifier.FRIEND)
                && declaration.constraint() != null
                && declaration.heads().isEmpty();
        if (earlier == null && !distinct) earlier = rules.redeclarations.find(declared, namespace.members(), namespace);
        if (earlier == null && !distinct) earlier = rules.redeclarations.find(declared, namespace.friends(), namespace);
        if (earlier != null) {
            rules.redeclarations.merge(earlier, declared, declaration, scope);
            return earlier;
        }
        if (isC) withCLinkage.put(function.name(), function);
        if (scope.kind() != Scope.Kind.NAMESPACE && !distinct)
            namespace.friends().add(declared, Location.NONE);
        return declared;
    }

    private void declareFriend(Declaration.Simple declaration, Name name, boolean isTemplateId, Scope scope) {
        ClassEntity granting = (ClassEntity) scope.entity();
        if (name.qualifier() == null && !isTemplateId) {
            Entity entity = inNamespace(declaration, scope);
            granting.friends().add(entity);
            define(entity, declaration, scope);
            return;
        }
        // The friend is one of the functions that this name finds. All of them are let in.
        Scope inner = rules.heads.symbolic(declaration.heads(), scope);
        Entity owner = name.qualifier() == null
                ? granting.enclosingNamespace()
                : orNull(() -> rules.names.declaratorOwner(requireNonNull(name.qualifier()), inner));
        if (owner == null || owner.isInPattern() || (owner instanceof ClassEntity entity && entity.isPattern())) {
            rules.classes.facts(granting).befriendedMemberNames.add(nameOf(declaration));
            return;
        }
        Found found = name.qualifier() == null
                ? rules.lookup.nonMembers(nameOf(declaration), new Site(scope, name.location()))
                : rules.names.inOwner(owner, nameOf(declaration), Filter.ANY);
        for (Declared declared : found.declarations())
            rules.classes.facts(granting).otherFriends.add(declared.entity());
    }

    /** Checks a declaration that nothing may ever use, and records its body. */
    void define(Entity entity, Declaration.Simple declaration, Scope scope) {
        Function function = FunctionTemplate.prototypeOf(entity);
        if (isDefinition(declaration)) {
            // A friend defined in a class template is defined anew by each instantiation, which is an error only if
            // both are used.
            if (function.definition() != null
                    && !scope.isInstantiated()
                    && !rules.tokens.isInSystemHeader(declaration.location()))
                throw Problem.REDEFINED.at(declaration.location(), function);
            function.setDefinition(new Written<>(declaration, scope));
            if (scope.isInstantiated()) function.add(Function.Trait.INSTANTIATED);
        }
        if (entity == function && !scope.isInstantiated()) rules.instantiations.publish(function);
        if (scope.isInstantiated() || rules.isTrusted(declaration.location())) return;
        new FunctionChecks(rules).check(entity, declaration, scope);
        rules.constexprRules.checkDeclaration(function, declaration);
        if (entity != function) return;
        rules.classes.whenOutermostIsComplete(() -> {
            rules.calls.checkDefaultArguments(function, declaration.location());
            if (declaration.declarator().function() instanceof Declarator.FunctionPart part
                    && part.exceptions() instanceof Declarator.ConditionalNoexcept)
                rules.exceptions.isNoexcept(function);
            if (declaration.has(Specifier.DEFAULTED)) rules.constexprRules.checkDefaulted(function, declaration);
            if (declaration.body() != null || function.is(Function.Trait.DEFAULTED_LATER))
                rules.bodies.of(function, Location.NONE);
        });
    }

    /** [dcl.fct.spec] */
    public boolean isExplicit(Function function) {
        if (function.delegate() != null) return function.isConstructor() && isExplicit(function.delegate());
        if (function.declarations().isEmpty()) return false;
        Written<Declaration.Simple> first = function.declarations().getFirst();
        Spanned condition = first.syntax().specifiers().explicitCondition();
        if (condition == null) return first.syntax().has(Specifier.EXPLICIT);
        Boolean known = explicit.get(function);
        if (known == null) {
            known = rules.errors.substituting(
                    function,
                    Location.NONE,
                    () -> rules.constants.convertedCondition(condition.expression(), first.scope()));
            explicit.put(function, known);
        }
        return known;
    }

    /** Where the function is defined, with the scope that binds all its template parameters; null if it has no definition yet. */
    public @Nullable Written<Declaration.Simple> definition(Function function) {
        if (function.definition() != null
                || !function.is(Function.Trait.INSTANTIATED)
                || function.declarations().isEmpty()) return function.definition();
        Specialized origin = function.specializes();
        if (origin == null) {
            Declarator first = function.declarations().getFirst().syntax().declarator();
            return rules.outOfLine.member(first.function() == null ? first.location() : first, function);
        }
        Function prototype = FunctionTemplate.prototypeOf(origin.template());
        Written<Declaration.Simple> pattern = definition(prototype);
        return pattern == null
                ? null
                : new Written<>(
                        pattern.syntax(),
                        TemplateHeads.bind(pattern.syntax().heads().getLast(), pattern.scope(), origin.arguments()));
    }
}
