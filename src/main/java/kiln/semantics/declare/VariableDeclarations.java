package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.UnresolvedName;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.HeadChecks;
import kiln.semantics.template.Pattern;
import kiln.semantics.template.Specializations;
import kiln.semantics.template.TemplateHeads;
import kiln.semantics.template.VariableTemplate;
import kiln.semantics.type.TypeElaborator;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Name;
import kiln.syntax.Qualifiers;
import kiln.syntax.Specifier;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [basic.def], [class.static.data] Declarations of variables, static data members and variable templates. */
public final class VariableDeclarations extends RuleSet {
    private final Map<String, Variable> withCLinkage = new HashMap<>();

    public VariableDeclarations(Rules rules) {
        super(rules);
    }

    /** [dcl.constexpr] A constexpr object is const. */
    public Type declaredType(Declaration.Simple declaration, Scope scope) {
        Type type = rules.types.of(declaration.specifiers(), declaration.declarator(), scope);
        return declaration.has(Specifier.CONSTEXPR) && type != PlaceholderType.DECLTYPE_AUTO
                ? type.with(Qualifiers.CONST)
                : type;
    }

    void declare(Declaration.Simple declaration, Scope scope, List<Statement> statements) {
        Name name = declaration.declarator().name();
        boolean isMember = scope.kind() == Scope.Kind.CLASS;
        if (name != null && (name.qualifier() != null || !declaration.heads().isEmpty())) {
            if (!declaration.has(Specifier.FRIEND)) declareQualifiedOrTemplate(declaration, name, scope);
            return;
        }
        if (isMember && scope.isDependent()) {
            declareInPattern(declaration, scope);
            return;
        }
        Type type;
        try {
            type = declaredType(declaration, scope);
        } catch (IllFormed error) {
            Variable invalid = create(declaration, scope, Lazy.of(BuiltinType.INT));
            invalid.invalidate();
            rules.declarations.add(invalid, scope, declaration.declarator().end());
            throw error;
        }
        if (!type.isFunction()
                && name != null
                && (!(name instanceof Name.Simple)
                        || rules.tokens.kind(name.location().index()) == TokenKind.OPERATOR))
            throw Problem.NOT_ALLOWED_HERE.at(name.location(), "a function's name");
        if (type.isFunction()) rules.functions.declare(declaration, scope);
        else if (isMember && !declaration.has(Specifier.STATIC)) rules.dataMembers.declare(declaration, type, scope);
        else declare(declaration, type, scope, statements);
    }

    private void declareInPattern(Declaration.Simple declaration, Scope scope) {
        Declarator declarator = declaration.declarator();
        if (declaration.has(Specifier.FRIEND)) return;
        Entity entity = new UnresolvedName(
                declarator.identifier(), scope.entity(), UnresolvedName.Use.VALUE, declarator.location());
        if (declaration.has(Specifier.STATIC))
            entity = create(declaration, scope, Lazy.of(rules.dependentTypes.opaque(List.of(entity))));
        rules.declarations.add(entity, scope, declarator.end());
    }

    public Variable create(Declaration.Simple declaration, Scope scope, Lazy<Type> type) {
        boolean lasting =
                !scope.target().isLocal() || declaration.has(Specifier.STATIC) || declaration.has(Specifier.EXTERN);
        Variable.Storage storage = declaration.has(Specifier.THREAD_LOCAL)
                ? Variable.Storage.THREAD
                : lasting ? Variable.Storage.STATIC : Variable.Storage.AUTOMATIC;
        Declarator declarator = declaration.declarator();
        Variable variable = new Variable(declarator.identifier(), scope.entity(), storage, type, declarator.location());
        variable.setDeclarator(declarator);
        if (scope.isInstantiated() && !scope.isLocal()) variable.add(Variable.Trait.INSTANTIATED);
        addSpecifiers(variable, declaration);
        return variable;
    }

    public static void addSpecifiers(Variable variable, Declaration.Simple declaration) {
        if (declaration.declarator().isRestrictPointer()) variable.add(Variable.Trait.RESTRICT);
        if (declaration.has(Specifier.CONSTEXPR)) variable.add(Variable.Trait.CONSTEXPR);
        if (declaration.has(Specifier.CONSTINIT)) variable.add(Variable.Trait.CONSTINIT);
        if (declaration.has(Specifier.INLINE)) variable.add(Variable.Trait.INLINE);
        if (declaration.has(Specifier.STATIC)) variable.add(Variable.Trait.STATIC);
        if (declaration.has(Specifier.EXTERN)) variable.add(Variable.Trait.EXTERN);
        if (declaration.has(Specifier.C_LINKAGE)) variable.add(Variable.Trait.C_LINKAGE);
        if (Attribute.find(declaration.attributes(), "weak") != null) variable.add(Variable.Trait.WEAK);
        if (Attribute.find(declaration.attributes(), "init_priority") instanceof Attribute priority)
            variable.setPriority(priority);
    }

    /** Declares a variable whose initialiser is supplied by a statement rather than written with it. */
    public Variable declareLocal(Declaration.Simple declaration, Initializer initializer, Scope scope) {
        Variable variable = create(declaration, scope, Lazy.of(declaredType(declaration, scope)));
        rules.declarations.add(variable, scope, declaration.declarator().end());
        if (!scope.isLocal()) rules.instantiations.publish(variable);
        rules.variableDefinitions.define(variable, declaration, variable.type(), () -> initializer, scope);
        return variable;
    }

    private void declare(Declaration.Simple declaration, Type type, Scope scope, List<Statement> statements) {
        Declarator declarator = declaration.declarator();
        checkSpecifiers(declaration, type, scope);
        Variable variable = earlierDeclaration(declaration, scope);
        if (variable == null) {
            if (!scope.isLocal() || !declaration.has(Specifier.EXTERN))
                Declarations.requireUnique(declarator.identifier(), scope, declarator.location());
            variable = create(declaration, scope, Lazy.of(type));
            if (declaration.has(Specifier.C_LINKAGE) && !scope.isLocal()) withCLinkage.put(variable.name(), variable);
            rules.declarations.add(variable, scope, declarator.end());
        } else {
            merge(variable, declaration, type);
            if (!Declarations.declaredIn(scope, variable.name()).contains(variable))
                scope.names().add(variable, declarator.end());
        }
        rules.annotations.attach(variable, declaration.attributes(), scope);
        variable.requestAlignment(rules.attributes.alignment(new TypeId(declaration.specifiers(), declarator), scope));
        boolean onlyDeclares = scope.kind() == Scope.Kind.CLASS
                ? !declaration.has(Specifier.INLINE)
                : declaration.has(Specifier.EXTERN);
        if (onlyDeclares && declaration.initializer() == null && !declaration.has(Specifier.CONSTEXPR)) {
            TypeElaborator.requireConcrete(type, declarator.location());
            if (!scope.isInstantiated()) rules.instantiations.publish(variable);
            return;
        }
        define(variable, declaration, scope);
        if (scope.isLocal()) statements.add(new Statement.Declare(variable, declarator.location()));
    }

    void checkSpecifiers(Declaration.Simple declaration, Type type, Scope scope) {
        Location location = declaration.location();
        if (type.isVoid()) throw Problem.INVALID_TYPE.at(location, "a variable of type", type);
        if (declaration.has(Specifier.CONSTEVAL)
                || declaration.has(Specifier.VIRTUAL)
                || declaration.has(Specifier.MUTABLE)
                || declaration.has(Specifier.EXPLICIT)
                || (declaration.has(Specifier.CONSTEXPR) && declaration.has(Specifier.CONSTINIT))
                || (declaration.has(Specifier.STATIC)
                        && declaration.has(Specifier.EXTERN)
                        && !declaration.has(Specifier.C_LINKAGE))) {
            throw Problem.MISPLACED_SPECIFIER.at(location, "this variable");
        }
        if (scope.kind() == Scope.Kind.CLASS && scope.entity().owner() instanceof Function)
            throw Problem.NOT_ALLOWED_HERE.at(location, "a static member of a local class");
        boolean automatic = scope.isLocal()
                && !declaration.has(Specifier.STATIC)
                && !declaration.has(Specifier.THREAD_LOCAL)
                && !declaration.has(Specifier.EXTERN);
        if (automatic && declaration.has(Specifier.CONSTINIT))
            throw Problem.MISPLACED_SPECIFIER.at(location, "an automatic variable");
        boolean initializedInClass = scope.kind() == Scope.Kind.CLASS
                && declaration.initializer() != null
                && !declaration.has(Specifier.INLINE)
                && !declaration.has(Specifier.CONSTEXPR);
        if (initializedInClass
                && !type.isDependent()
                && !(type.isConst() && type.isIntegralOrEnum())
                && !rules.options.permissive()) throw Problem.IN_CLASS_INITIALIZER.at(location, type);
    }

    private @Nullable Variable earlierDeclaration(Declaration.Simple declaration, Scope scope) {
        String name = declaration.declarator().identifier();
        if (scope.kind() == Scope.Kind.CLASS || (scope.isLocal() && !declaration.has(Specifier.EXTERN))) return null;
        for (Declared earlier : scope.isLocal() ? scope.names().all(name) : List.<Declared>of()) {
            if (earlier.entity() instanceof Variable variable && variable.is(Variable.Trait.EXTERN)) return variable;
        }
        for (Entity earlier : Declarations.declaredIn(Scope.of(scope.entity().enclosingNamespace()), name)) {
            if (earlier instanceof Variable variable) return variable;
        }
        return declaration.has(Specifier.C_LINKAGE) ? withCLinkage.get(name) : null;
    }

    private static void merge(Variable variable, Declaration.Simple declaration, Type type) {
        addSpecifiers(variable, declaration);
        if (variable.isInvalid() || PlaceholderType.within(type) != null) return;
        Type earlier = variable.type();
        boolean completes = earlier instanceof ArrayType first
                && type instanceof ArrayType second
                && first.element() == second.element()
                && (first.length() == ArrayType.UNKNOWN || second.length() == ArrayType.UNKNOWN);
        if (earlier != type && !completes) throw Problem.REDECLARED.at(declaration.location(), variable.name());
        if (type instanceof ArrayType array && array.length() >= 0) variable.setType(type);
    }

    private void define(Variable variable, Declaration.Simple declaration, Scope scope) {
        if (variable.initializer() != null || variable.pending() != null) {
            // [depr.static.constexpr] The member was initialised in its class.
            if (variable.owner() instanceof ClassEntity && declaration.initializer() == null) return;
            throw Problem.REDEFINED.at(declaration.location(), variable);
        }
        if (!scope.isLocal() && !variable.is(Variable.Trait.INSTANTIATED)) rules.instantiations.publish(variable);
        variable.add(Variable.Trait.DEFINED);
        if (!scope.isLocal() && (variable.is(Variable.Trait.INSTANTIATED) || rules.isTrusted(declaration.location()))) {
            rules.variableDefinitions.postpone(variable, new Written<>(declaration, scope), variable.type());
            // [temp.inst] A member's declaration is instantiated with its class, and a deduced type is part of it.
            if (scope.kind() == Scope.Kind.CLASS
                    && !rules.isTrusted(declaration.location())
                    && declaration.specifiers().type() instanceof TypeSpecifier.Placeholder)
                rules.variableDefinitions.initializer(variable, Location.NONE);
        } else {
            rules.variableDefinitions.define(variable, new Written<>(declaration, scope), variable.type());
        }
    }

    private void declareQualifiedOrTemplate(Declaration.Simple declaration, Name written, Scope lexical) {
        if (!(written instanceof Name.Simple name)) throw Problem.NOT_ALLOWED_HERE.at(written.location(), "this name");
        OutOfLine.Entered entered = rules.outOfLine.enter(name, declaration.heads(), lexical);
        Scope scope = entered.scope();
        Found found = name.qualifier() == null && name.arguments() != null
                ? rules.lookup.unqualified(name, lexical, Filter.ANY)
                : Found.of(scope.names().all(name.identifier()));
        TemplateHeadSyntax head = entered.ownHead();
        if (head == null) {
            if (!(found.single(name) instanceof Variable variable))
                throw Problem.NO_MATCHING_DECLARATION.at(name.location(), name.identifier());
            defineOutside(variable, declaration, scope);
        } else if (name.arguments() == null) {
            declarePrimary(
                    declaration,
                    found.isEmpty() ? null : found.first(),
                    new Written<>(head, scope),
                    name.qualifier() != null);
        } else if (found.single(name) instanceof VariableTemplate template) {
            specialize(template, declaration, name.arguments(), new Written<>(head, scope), lexical);
        } else {
            throw Problem.NOT_A_TEMPLATE.at(name.location(), name.identifier());
        }
    }

    private void defineOutside(Variable variable, Declaration.Simple declaration, Scope scope) {
        if (variable.isInPattern()) {
            rules.outOfLine.file(requireNonNull(variable.declarator()), declaration);
            return;
        }
        if (!declaration.heads().isEmpty()) {
            // [temp.expl.spec] Without an initialiser this only says that the member is specialised.
            variable.remove(Variable.Trait.INSTANTIATED);
            if (declaration.initializer() == null) return;
            variable.setPending(null);
        }
        merge(variable, declaration, declaredType(declaration, scope));
        rules.annotations.attach(variable, declaration.attributes(), scope);
        variable.requestAlignment(rules.attributes.alignment(declaration.attributes(), scope));
        define(variable, declaration, scope);
    }

    private void declarePrimary(
            Declaration.Simple declaration,
            @Nullable Entity earlier,
            Written<TemplateHeadSyntax> head,
            boolean qualified) {
        Declarator declarator = declaration.declarator();
        Scope scope = head.scope();
        if (earlier instanceof VariableTemplate template) {
            if (!TemplateHeads.haveSameShape(template.head().syntax(), head.syntax()))
                throw Problem.REDECLARED.at(declarator.location(), declarator.identifier());
            if (template.isInPattern()) rules.outOfLine.file(template.primary().declaredBy(), declaration);
            else if (declaration.initializer() != null
                    && hasInitializer(template)
                    && !scope.isInstantiated()
                    && declaration.heads().size() == 1) throw Problem.REDEFINED.at(declarator.location(), template);
            else if (declaration.initializer() != null || !qualified)
                template.primary().define(new Written<>(declaration, scope));
            template.redeclare(head);
            return;
        }
        if (qualified) throw Problem.NO_MATCHING_DECLARATION.at(declarator.location(), declarator.identifier());
        VariableTemplate template =
                new VariableTemplate(declarator.identifier(), scope.entity(), head, declarator, declarator.location());
        template.primary().define(new Written<>(declaration, scope));
        rules.declarations.add(template, scope, declarator.end());
        new HeadChecks(rules).check(template, head);
    }

    private static boolean hasInitializer(VariableTemplate template) {
        return requireNonNull(template.primary().definition()).syntax().initializer() != null;
    }

    private void specialize(
            VariableTemplate template,
            Declaration.Simple declaration,
            List<ArgumentSyntax> written,
            Written<TemplateHeadSyntax> head,
            Scope lexical) {
        if (template.isInPattern()) {
            if (lexical.kind() != Scope.Kind.CLASS)
                rules.outOfLine.filePartial(template.primary().declaredBy(), declaration);
        } else if (head.syntax().parameters().isEmpty()) {
            Site site = new Site(lexical, declaration.location());
            List<TemplateArgument> arguments = rules.access.unchecked(
                    () -> rules.templateArguments.convert(template, rules.packs.arguments(written, lexical), site));
            Variable variable = create(declaration, head.scope(), Lazy.of(declaredType(declaration, head.scope())));
            rules.specializations.specializeExplicitly(template, arguments, variable);
            if (declaration.initializer() != null || !(template.owner() instanceof ClassEntity))
                define(variable, declaration, head.scope());
        } else {
            Pattern<Declaration.Simple> partial = new Pattern<>(head, written, declaration.declarator());
            partial.define(new Written<>(declaration, head.scope()));
            rules.specializations.declarePartial(template, partial, !declaration.has(Specifier.EXTERN));
        }
    }

    /** Declares a specialisation of a variable template; its initialiser waits until it is needed. */
    public Variable instantiate(VariableTemplate template, Specializations.Match<Declaration.Simple> match) {
        Written<Declaration.Simple> pattern = requireNonNull(match.pattern().definition());
        if (pattern.syntax().initializer() == null)
            pattern = Objects.requireNonNullElse(
                    rules.outOfLine.member(match.pattern().declaredBy(), template), pattern);
        Declaration.Simple declaration = pattern.syntax();
        Scope scope = TemplateHeads.bind(declaration.heads().getLast(), pattern.scope(), match.arguments());
        Type type = rules.errors.substituting(template, Location.NONE, () -> declaredType(declaration, scope));
        Variable variable = create(declaration, scope, Lazy.of(type));
        variable.setAccess(template.access());
        rules.annotations.attach(variable, declaration.attributes(), scope);
        boolean onlyDeclares = declaration.has(Specifier.EXTERN)
                || (declaration.has(Specifier.STATIC)
                        && template.owner() instanceof ClassEntity
                        && !declaration.has(Specifier.INLINE));
        if (declaration.initializer() != null || !onlyDeclares) {
            variable.add(Variable.Trait.DEFINED);
            rules.variableDefinitions.postpone(variable, new Written<>(declaration, scope), type);
        }
        return variable;
    }
}
