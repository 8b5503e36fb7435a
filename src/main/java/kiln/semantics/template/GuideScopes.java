package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.List;
import kiln.model.entity.Alias;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Lazy;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;

/** [over.match.class.deduct] The scope in which a constructor's declaration is read as a guide, with the deduced arguments. */
final class GuideScopes extends RuleSet {
    GuideScopes(Rules rules) {
        super(rules);
    }

    /** Member typedefs are read again, so that the class is instantiated only if the declaration names one of its other members. */
    Scope membersOf(
            ClassEntity pattern, Type specialization, List<TemplateArgument> arguments, ClassTemplate template) {
        Written<TypeSpecifier.ClassDefinition> definition =
                requireNonNull(rules.classes.definitionOf(template.primary(), template));
        Scope bound = TemplateHeads.bind(definition.syntax().head().heads().getLast(), definition.scope(), arguments);
        Scope scope = bound.enter(Scope.Kind.PARAMETERS, specialization.asClass());
        for (String name : pattern.members().names()) {
            Declared declared = pattern.members().all(name).getFirst();
            if (declared.entity() == pattern) {
                scope.names().add(name, Declared.everywhere(specialization.asClass()));
            } else if (declared.entity() instanceof Alias alias && alias.written() instanceof TypeId written) {
                scope.names()
                        .add(
                                name,
                                Declared.of(
                                        new Alias(
                                                name,
                                                template,
                                                Lazy.by(() -> rules.types.of(written, scope)),
                                                written,
                                                alias.location()),
                                        declared.point()));
            } else if (declared.entity() instanceof AliasTemplate alias) {
                scope.names()
                        .add(
                                name,
                                Declared.of(
                                        new AliasTemplate(
                                                name,
                                                template,
                                                new Written<>(alias.head().syntax(), scope),
                                                alias.aliased,
                                                alias.location()),
                                        declared.point()));
            } else {
                scope.names().addDeferred(name, () -> {
                    rules.classes.requireStarted(specialization.asClass(), template.location());
                    return specialization.asClass().members().all(name);
                });
            }
        }
        for (ClassEntity.Base base : pattern.bases()) {
            for (String name : base.entity().members().names()) {
                if (pattern.members().all(name).isEmpty())
                    scope.names()
                            .addDeferred(name, () -> base.entity().members().all(name));
            }
        }
        return scope;
    }
}
