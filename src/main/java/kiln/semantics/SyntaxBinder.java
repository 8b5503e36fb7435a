package kiln.semantics;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.model.Transcript;
import kiln.model.entity.Alias;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Enumerator;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Template;
import kiln.model.entity.UnresolvedName;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.parse.Binder;
import kiln.parse.Meaning;
import kiln.semantics.inject.Injections;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.AliasTemplate;
import kiln.semantics.template.ClassTemplate;
import kiln.semantics.template.ConceptTemplate;
import kiln.semantics.template.FunctionTemplate;
import kiln.source.Location;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Spanned;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** Answers the parser's questions, and hands its declarations to the rules. */
sealed class SyntaxBinder extends RuleSet implements Binder permits CBinder {
    SyntaxBinder(Rules rules) {
        super(rules);
    }

    @Override
    public Meaning classify(Name name, Scope scope) {
        if (name instanceof Name.Decltype) return new Meaning(Meaning.Kind.TYPE, false, -1);
        if (!(name instanceof Name.Simple simple)) return new Meaning(Meaning.Kind.VALUE, false, -1);
        Found found;
        try {
            found = rules.names.resolve(simple, scope, Filter.ANY);
        } catch (IllFormed _) {
            // Elaboration meets the same error, and reports it.
            return Meaning.DEPENDENT;
        }
        if (found.isUnknown()) return Meaning.DEPENDENT;
        if (found.isEmpty()) return Meaning.UNDECLARED;
        Entity entity = found.first();
        for (Declared declared : found.declarations()) {
            if (declared.entity() instanceof FunctionTemplate) entity = declared.entity();
        }
        Meaning.Kind kind = kindOf(entity);
        if (simple.arguments() != null && kind == Meaning.Kind.TYPE_TEMPLATE) kind = Meaning.Kind.TYPE;
        boolean isPack = entity instanceof EntityPack
                || (entity instanceof BoundParameter bound && bound.syntax().isPack());
        return new Meaning(kind, isPack, entity.location().index());
    }

    private static Meaning.Kind kindOf(Entity entity) {
        return switch (entity) {
            case Namespace _ -> Meaning.Kind.NAMESPACE;
            case ClassEntity _, EnumEntity _, Alias _ -> Meaning.Kind.TYPE;
            case Enumerator _, Variable _, Field _, EntityPack _, StructuredBinding _ -> Meaning.Kind.VALUE;
            case Function _ -> Meaning.Kind.FUNCTION;
            case ConceptTemplate _ -> Meaning.Kind.CONCEPT;
            case ClassTemplate _, AliasTemplate _ -> Meaning.Kind.TYPE_TEMPLATE;
            case Template _ -> Meaning.Kind.VALUE_TEMPLATE;
            case BoundParameter bound ->
                switch (bound.syntax()) {
                    case TemplateParameterSyntax.OfType _ -> Meaning.Kind.TYPE;
                    case TemplateParameterSyntax.OfValue _ -> Meaning.Kind.VALUE;
                    case TemplateParameterSyntax.OfTemplate _ -> Meaning.Kind.TYPE_TEMPLATE;
                };
            case UnresolvedName unresolved ->
                switch (unresolved.use()) {
                    case TYPE -> Meaning.Kind.TYPE;
                    case VALUE -> Meaning.Kind.VALUE;
                    case VALUE_TEMPLATE -> Meaning.Kind.VALUE_TEMPLATE;
                    case UNKNOWN -> Meaning.Kind.FUNCTION;
                };
        };
    }

    @Override
    public void requireDeclared(Name.Simple name, Scope scope) {
        if (name.identifier().startsWith("_")
                || !rules.lookup.unqualified(name, scope, Filter.ANY).isEmpty()) return;
        for (Scope outer = scope; outer != null; outer = outer.parent()) {
            // The bases of a local class are not all known while it is parsed.
            if (outer.kind() == Scope.Kind.CLASS && outer.isSketch()) return;
        }
        if (!rules.lookup
                .unqualified(Name.Simple.of(Injections.UNKNOWN_NAMES, name.location()), scope, Filter.ANY)
                .isEmpty()) return;
        if (!rules.options.permissive()) report(Problem.UNDECLARED.at(name.location(), name.identifier()));
    }

    @Override
    public void noteCall(Location call, int start, int end, Scope scope) {
        if (!rules.tokens.isInSystemHeader(call)) rules.argumentLookup.noteCall(call, start, end, scope);
    }

    @Override
    public boolean isMemberTemplateName(String name) {
        return rules.members.isTemplateName(name);
    }

    @Override
    public boolean isMemberVariableTemplateName(String name) {
        return rules.members.isVariableTemplateName(name);
    }

    @Override
    public boolean mayHaveMemberTemplate(Spanned object, boolean arrow, Name.Simple name, Scope scope) {
        return rules.sketches.mayHaveMemberTemplate(object, arrow, name, scope);
    }

    @Override
    public boolean namesConstructor(Name name, Scope scope) {
        if (!(name instanceof Name.Simple simple)) return false;
        Name qualifier = name.qualifier();
        if (qualifier == null)
            return scope.target().kind() == Scope.Kind.CLASS
                    && scope.target().entity().name().equals(simple.identifier());
        if (qualifier instanceof Name.Simple last && last.identifier().equals(simple.identifier())) {
            return classify(last.withoutArguments(), scope).kind() != Meaning.Kind.NAMESPACE;
        }
        return orNull(() -> rules.names.declaratorOwner(qualifier, scope)) instanceof ClassEntity owner
                && owner.name().equals(simple.identifier());
    }

    @Override
    public Scope openNamespace(String name, boolean inline, Location location, Scope scope) {
        return rules.usings.openNamespace(name, inline, location, scope);
    }

    @Override
    public void annotate(Scope namespace, List<Attribute> attributes) {
        rules.annotations.attach(namespace.entity(), attributes, namespace);
    }

    @Override
    public Scope enterQualifier(Name qualifier, Scope scope) {
        Entity owner = orNull(() -> rules.names.declaratorOwner(qualifier, scope));
        return owner == null ? scope : enter(owner, scope);
    }

    private static Scope enter(Entity owner, Scope scope) {
        for (Scope outer = scope; outer != null; outer = outer.parent()) {
            if (outer.entity() == owner) return scope;
        }
        Scope inner = enter(requireNonNull(owner.owner()), scope);
        return owner instanceof Namespace namespace
                ? inner.enter(namespace)
                : owner instanceof ClassEntity entered ? inner.enter(entered) : inner;
    }

    @Override
    public void declareTemplateParameter(TemplateParameterSyntax parameter, Scope head) {
        if (parameter instanceof TemplateParameterSyntax.OfValue value && !rules.isTrusted(value.location()))
            rules.errors.reporting(() -> rules.valueArguments.checkParameter(value, head));
        if (!rules.isTrusted(parameter.location()) && !parameter.name().isEmpty())
            rules.conflicts.checkShadowing(parameter.name(), head, parameter.location());
        if (parameter.isPack() && parameter.defaultArgument() != null)
            report(Problem.NOT_ALLOWED_HERE.at(parameter.location(), "a default argument for a pack"));
        rules.heads.declare(parameter, head);
    }

    @Override
    public void declareParameter(ParameterSyntax parameter, Scope parameters) {
        rules.sketches.declareParameter(parameter, parameters);
    }

    @Override
    public void announce(Name.Simple name, boolean isTemplate, boolean isPack, Scope scope) {
        rules.sketches.announce(
                name, isTemplate ? UnresolvedName.Use.VALUE_TEMPLATE : UnresolvedName.Use.VALUE, isPack, scope);
    }

    @Override
    public void mention(TypeSpecifier.Elaborated type, Scope scope) {
        rules.classDeclarations.mention(type, scope);
    }

    @Override
    public void announceClass(TypeSpecifier.ClassHead head, Scope scope) {
        rules.classDeclarations.announce(head, declarationScope(scope));
    }

    @Override
    public Scope beginClass(TypeSpecifier.ClassHead head, Scope scope) {
        return rules.classDeclarations.begin(head, declarationScope(scope));
    }

    @Override
    public void endClass(TypeSpecifier.ClassDefinition definition, Scope members) {
        rules.errors.reporting(() -> rules.classDeclarations.end(definition, members));
    }

    @Override
    public Scope beginEnum(TypeSpecifier.EnumHead head, Scope scope) {
        return rules.enumerations.begin(head, declarationScope(scope));
    }

    @Override
    public void addEnumerator(TypeSpecifier.EnumeratorSyntax enumerator, Scope members) {
        rules.enumerations.add(enumerator, members);
    }

    @Override
    public void endEnum(TypeSpecifier.EnumDefinition definition, Scope members) {
        rules.enumerations.end(definition, members);
    }

    @Override
    public void declare(Declaration declaration, Scope scope) {
        if (!scope.isSketch()) rules.operatorChoices.forgetFor(declaration);
        rules.errors.reporting(() -> rules.declarations.declare(declaration, scope, new ArrayList<>()));
    }

    /** A declaration carries its own template heads, so the parser's scopes for them are left behind. */
    private static Scope declarationScope(Scope scope) {
        return scope.target();
    }

    @Override
    public void report(IllFormed error) {
        rules.errors.report(error);
    }

    @Override
    public @Nullable Transcript transcript() {
        return rules.transcript;
    }
}
