package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.overload.ImplicitConversions;
import kiln.syntax.Declaration;
import kiln.syntax.Qualifiers;
import kiln.syntax.Specifier;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [over.match.class.deduct] The parameters of the aggregate deduction candidate. */
final class AggregateGuides extends RuleSet {
    AggregateGuides(Rules rules) {
        super(rules);
    }

    /** Null if there is no such guide. */
    @Nullable
    List<Type> parameters(
            ClassTemplate template,
            ClassEntity pattern,
            List<Operand> arguments,
            Operand.@Nullable Braced list,
            Site site) {
        if (!pattern.members().all(Function.CONSTRUCTOR).isEmpty()) return null;
        TypeSpecifier.ClassDefinition definition = requireNonNull(
                        rules.classes.definitionOf(template.primary(), template))
                .syntax();
        List<Type> elements = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (TypeSpecifier.BaseSyntax base : definition.head().bases()) {
            for (Packs.Element element : rules.packs.expand(
                    base.packs(), requireNonNull(pattern.scope().parent()))) {
                Type type = rules.types.named(base.name(), element.scope());
                elements.add(element.open() ? rules.dependentTypes.expansion(type) : type);
                names.add("");
            }
        }
        for (Declaration member : definition.members()) {
            if (!(member instanceof Declaration.Simple field)
                    || field.declarator().function() != null
                    || field.has(Specifier.STATIC)
                    || field.has(Specifier.TYPEDEF)
                    || field.has(Specifier.FRIEND)) continue;
            elements.add(rules.types.of(field.specifiers(), field.declarator(), pattern.scope()));
            names.add(field.declarator().identifier());
        }
        List<Type> parameters = new ArrayList<>();
        for (int index = 0, next = 0; parameters.size() < arguments.size() && next < elements.size(); index++) {
            if (list != null && list.isDesignated())
                next = names.indexOf(list.designators().get(Math.min(index, arguments.size() - 1)));
            if (next < 0) return null;
            addElement(elements.get(next++), arguments, parameters, site);
        }
        return parameters;
    }

    /** Braces are elided only for arrays of known length and for classes that are not dependent. A list or string deduces an array's bound. */
    private void addElement(Type element, List<Operand> arguments, List<Type> parameters, Site site) {
        Operand argument = arguments.get(parameters.size());
        boolean whole = argument instanceof Operand.Braced
                || (argument instanceof Operand.Value(var value) && value instanceof Expression.StaticObject);
        if (Deducer.elementOf(element) != null && whole) {
            parameters.add(element.with(Qualifiers.CONST).reference(false));
        } else if (element instanceof ArrayType array) {
            for (long index = 0; index < array.length() && parameters.size() < arguments.size(); index++)
                addElement(array.element(), arguments, parameters, site);
        } else if (!whole
                && !element.isDependent()
                && element.isClass()
                && rules.classes.isComplete(element, site.location())
                && rules.properties.isAggregate(element)
                && rules.implicit.find(argument, element, ImplicitConversions.Users.IMPLICIT, site) == null) {
            for (Field field : element.asClass().fields()) {
                if (parameters.size() < arguments.size()) addElement(field.type(), arguments, parameters, site);
            }
        } else {
            parameters.add(element);
        }
    }
}
