package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Template;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.template.Pattern;
import kiln.semantics.template.SpecializableTemplate;
import kiln.semantics.template.TemplateHeads;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.TemplateHeadSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/**
 * [temp.mem] Members of templates that are defined outside their class. A definition is filed under the syntax of the member's
 * declaration, which every instantiation of the class shares.
 */
public final class OutOfLine extends RuleSet {
    /** The scope inside a qualified declaration's class or namespace, and the head that is left for the declaration itself. */
    public record Entered(Scope scope, @Nullable TemplateHeadSyntax ownHead) {}

    private final IdentityHashMap<Object, Declaration.Simple> members = new IdentityHashMap<>();
    private final IdentityHashMap<Object, TypeSpecifier.ClassDefinition> classes = new IdentityHashMap<>();
    private final IdentityHashMap<Object, List<Object>> partials = new IdentityHashMap<>();
    private final Map<Template, Integer> partialsAdded = new HashMap<>();

    private final Set<Template> detached = new HashSet<>();
    private final IdentityHashMap<Object, TypeSpecifier.EnumDefinition> enumerations = new IdentityHashMap<>();

    public OutOfLine(Rules rules) {
        super(rules);
    }

    public void file(Object declaredBy, Declaration.Simple definition) {
        members.put(declaredBy, definition);
    }

    public void file(Object declaredBy, TypeSpecifier.ClassDefinition definition) {
        classes.put(declaredBy, definition);
    }

    /** The definition is a {@code ClassDefinition} or a {@code Declaration.Simple}. */
    public void filePartial(Object declaredBy, Object definition) {
        partials.computeIfAbsent(declaredBy, _ -> new ArrayList<>()).add(definition);
    }

    public @Nullable Written<Declaration.Simple> member(@Nullable Object declaredBy, Entity member) {
        Declaration.Simple definition = members.get(declaredBy);
        return definition == null ? null : new Written<>(definition, scopeOf(member, definition.heads()));
    }

    public @Nullable Written<TypeSpecifier.ClassDefinition> nestedClass(@Nullable Object declaredBy, Entity member) {
        TypeSpecifier.ClassDefinition definition = classes.get(declaredBy);
        return definition == null
                ? null
                : new Written<>(definition, scopeOf(member, definition.head().heads()));
    }

    public void detach(SpecializableTemplate<?, ?> template) {
        if (detached.add(template)) template.partials().clear();
    }

    void file(Object declaredBy, TypeSpecifier.EnumDefinition definition) {
        enumerations.put(declaredBy, definition);
    }

    @Nullable
    Written<TypeSpecifier.EnumDefinition> enumeration(Object declaredBy, Entity member) {
        TypeSpecifier.EnumDefinition definition = enumerations.get(declaredBy);
        return definition == null
                ? null
                : new Written<>(definition, scopeOf(member, definition.head().heads()));
    }

    private Scope scopeOf(Entity member, List<TemplateHeadSyntax> heads) {
        return enter(requireNonNull(member.owner()), heads).scope();
    }

    /** Gives the member template of an instantiated class the partial specialisations that were declared outside the class. */
    @SuppressWarnings("unchecked")
    public <D> void addPartialSpecializations(SpecializableTemplate<D, ?> template) {
        List<Object> filed = partials.isEmpty() || template.isInPattern()
                ? null
                : partials.get(template.primary().declaredBy());
        if (filed == null || detached.contains(template)) return;
        for (Object definition : filed.subList(partialsAdded.getOrDefault(template, 0), filed.size())) {
            List<TemplateHeadSyntax> heads = definition instanceof Declaration.Simple simple
                    ? simple.heads()
                    : ((TypeSpecifier.ClassDefinition) definition).head().heads();
            Name name = definition instanceof Declaration.Simple simple
                    ? simple.declarator().name()
                    : ((TypeSpecifier.ClassDefinition) definition).head().name();
            Scope scope = scopeOf(template, heads);
            Pattern<D> pattern = new Pattern<>(
                    new Written<>(heads.getLast(), scope),
                    ((Name.Simple) requireNonNull(name)).arguments(),
                    definition);
            pattern.define(new Written<>((D) definition, scope));
            template.partials().add(pattern);
        }
        partialsAdded.put(template, filed.size());
    }

    /** The class or namespace that a declaration's name is a member of. */
    public Entity ownerOf(Name name, List<TemplateHeadSyntax> heads, Scope lexical) {
        Name qualifier = name.qualifier();
        return qualifier == null
                ? lexical.entity()
                : rules.names.declaratorOwner(qualifier, rules.heads.symbolic(heads, lexical));
    }

    public Entered enter(Name name, List<TemplateHeadSyntax> heads, Scope lexical) {
        return name.qualifier() == null
                ? new Entered(lexical, heads.isEmpty() ? null : heads.getLast())
                : enter(ownerOf(name, heads, lexical), heads);
    }

    /** Each enclosing class that comes from a template takes one head, whose names stand for that class's arguments. */
    private Entered enter(Entity owner, List<TemplateHeadSyntax> heads) {
        Deque<TemplateHeadSyntax> remaining = new ArrayDeque<>(heads);
        Scope scope = enter(owner, remaining);
        return new Entered(scope, remaining.peekLast());
    }

    private Scope enter(Entity owner, Deque<TemplateHeadSyntax> heads) {
        if (owner instanceof Namespace namespace) return Scope.of(namespace);
        if (!(owner instanceof ClassEntity entity)) throw Problem.HAS_NO_MEMBERS.at(owner.location(), owner);
        if (entity.owner() instanceof Function) return entity.scope();
        Scope outer = enter(requireNonNull(entity.owner()), heads);
        List<TemplateArgument> bindings = rules.classes.facts(entity).bindings;
        if (entity.isPattern() ? entity.specializes() != null : bindings != null) {
            TemplateHeadSyntax head = heads.poll();
            if (head != null && entity.isPattern()) outer = rules.heads.symbolic(head, outer);
            else if (head != null && bindings != null && head.parameters().size() == bindings.size())
                outer = TemplateHeads.bind(head, outer, bindings);
        }
        return outer.enter(entity);
    }
}
