package kiln.semantics.declare;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.Field;
import kiln.model.entity.Lazy;
import kiln.model.entity.StructuredBinding;
import kiln.model.entity.Variable;
import kiln.model.layout.Sizes;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.semantics.Constants;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.initialise.Lifetimes;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.FunctionTemplate;
import kiln.semantics.template.WrittenArgument;
import kiln.syntax.Declaration;
import kiln.syntax.Name;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [dcl.struct.bind] */
public final class StructuredBindings extends RuleSet {
    public StructuredBindings(Rules rules) {
        super(rules);
    }

    /** {@code supplied} is the element of a range-based for statement. Returns the hidden variable. */
    public Variable declare(
            Declaration.StructuredBindings declaration,
            @Nullable Initializer supplied,
            Scope scope,
            List<Statement> statements) {
        Site site = new Site(scope, declaration.location());
        try {
            if (supplied == null && declaration.initializer() == null)
                throw Problem.UNINITIALIZED_CONSTANT.at(
                        site.location(), declaration.names().getFirst().identifier());
            Initializer initializer = supplied != null
                    ? supplied
                    : rules.initialization.elaborate(requireNonNull(declaration.initializer()), scope);
            Variable holder = holder(declaration, initializer, site);
            statements.add(new Statement.Declare(holder, site.location()));
            bind(declaration, holder, site, statements);
            if (rules.transcript != null) rules.transcript.defined(holder, declaration, scope);
            return holder;
        } catch (IllFormed error) {
            for (Name.Simple name : declaration.names()) {
                Variable invalid = Trees.hiddenVariable(name.identifier(), BuiltinType.INT, null, site);
                invalid.invalidate();
                boolean isPack = declaration.names().indexOf(name) == declaration.pack();
                scope.names()
                        .add(
                                isPack
                                        ? new EntityPack(name.identifier(), List.of(invalid), false, name.location())
                                        : invalid,
                                name.location());
            }
            throw error;
        }
    }

    private Variable holder(Declaration.StructuredBindings declaration, Initializer initializer, Site site) {
        Declaration.Simple hidden = Declaration.Simple.of(declaration.specifiers(), declaration.declarator(), null);
        rules.variables.checkSpecifiers(hidden, BuiltinType.INT, site.scope());
        List<Operand> operands =
                initializer.list() instanceof Operand.Braced list ? list.elements() : initializer.arguments();
        if (!declaration.declarator().parts().isEmpty()
                || operands.size() != 1
                || !(operands.getFirst() instanceof Operand.Value(var source))
                || !source.type().isArray()) {
            return rules.variables.declareLocal(hidden, initializer, site.scope());
        }
        Variable copy = rules.variables.create(
                hidden,
                site.scope(),
                Lazy.of(source.type().with(declaration.specifiers().qualifiers())));
        copy.setInitializer(rules.initialization.copyArray(source, initializer.isDirect(), site));
        if (!site.scope().isLocal()) rules.instantiations.publish(copy);
        copy.add(Variable.Trait.DEFINED);
        return copy;
    }

    private void bind(
            Declaration.StructuredBindings declaration, Variable holder, Site site, List<Statement> statements) {
        Type type = holder.type().nonReference();
        List<Name.Simple> written = declaration.names();
        int pack = declaration.pack();
        long count = size(type, site);
        if (pack < 0 ? count != written.size() : count < written.size() - 1)
            throw Problem.WRONG_BINDING_COUNT.at(site.location(), written.size(), type, count);
        int packLength = Math.toIntExact(count - written.size() + 1);
        List<Name.Simple> names = new ArrayList<>(written);
        if (pack >= 0) names.addAll(pack, Collections.nCopies(packLength, names.remove(pack)));
        List<Entity> bindings = parts(names, holder, site, statements);
        if (pack >= 0) {
            List<Entity> elements = bindings.subList(pack, pack + packLength);
            Name.Simple name = written.get(pack);
            var whole = new EntityPack(name.identifier(), List.copyOf(elements), false, name.location());
            elements.clear();
            elements.add(whole);
        }
        for (Entity binding : bindings) {
            rules.conflicts.check(binding, site.scope(), binding.location());
            site.scope().names().add(binding, binding.location());
        }
    }

    /** One binding for each part of the holder, which has as many as there are names. */
    private List<Entity> parts(List<Name.Simple> names, Variable holder, Site site, List<Statement> statements) {
        Type type = holder.type().nonReference();
        List<Entity> bindings = new ArrayList<>();
        if (type instanceof ArrayType || type.isComplex() || type.isVector()) {
            for (Name.Simple name : names) {
                Expression position = Trees.size(bindings.size(), site.location());
                bindings.add(binding(name, holder, whole -> Trees.element(whole, position), Trees.elementType(type)));
            }
        } else if (tupleSize(type, site) != null) {
            for (Name.Simple name : names) {
                StructuredBinding binding = tupleElement(name, bindings.size(), holder, site);
                statements.add(new Statement.Declare(binding.holder(), name.location()));
                bindings.add(binding);
            }
        } else {
            ClassEntity owner = classWithMembers(type.asClass());
            for (Field field : owner.fields()) {
                if (!field.isPadding()) bindings.add(member(names.get(bindings.size()), field, holder, site));
            }
        }
        return bindings;
    }

    private StructuredBinding member(Name.Simple name, Field field, Variable holder, Site site) {
        ClassEntity naming = holder.type().nonReference().asClass();
        rules.access.check(naming, Declared.everywhere(field), naming, site);
        UnaryOperator<Expression> select =
                whole -> Trees.member(rules.hierarchy.toBaseUnchecked(whole, field.parent()), field, whole.location());
        Type referenced = field.type().isReference()
                ? field.type()
                : select.apply(Trees.use(holder, site.location())).type();
        return binding(name, holder, select, referenced);
    }

    private static ClassEntity classWithMembers(ClassEntity entity) {
        if (!entity.fields().stream().allMatch(Field::isPadding)) return entity;
        for (ClassEntity.Base base : entity.bases()) {
            ClassEntity inner = classWithMembers(base.entity());
            if (!inner.fields().stream().allMatch(Field::isPadding)) return inner;
        }
        return entity;
    }

    private static int countClassesWithMembers(ClassEntity entity, Set<ClassEntity> virtualBases) {
        int count = entity.fields().stream().allMatch(Field::isPadding) ? 0 : 1;
        for (ClassEntity.Base base : entity.bases()) {
            if (!base.isVirtual() || virtualBases.add(base.entity()))
                count += countClassesWithMembers(base.entity(), virtualBases);
        }
        return count;
    }

    /** The structured binding size of a type. */
    public long size(Type type, Site site) {
        if (type instanceof ArrayType || type.isComplex() || type.isVector())
            return Sizes.sizeOf(type) / Sizes.sizeOf(Trees.elementType(type));
        if (!type.isClass()) throw Problem.CANNOT_DECOMPOSE.at(site.location(), type);
        rules.classes.requireComplete(type, site.location());
        Expression size = tupleSize(type, site);
        if (size != null)
            return ((Constant.Integer) rules.constants.converted(new Operand.Value(size), BuiltinType.SIZE, site))
                    .bits();
        ClassEntity owner = classWithMembers(type.asClass());
        if (owner.isUnion()
                || countClassesWithMembers(type.asClass(), new HashSet<>()) > 1
                || owner.fields().stream().anyMatch(Field::isAnonymousAggregate))
            throw Problem.CANNOT_DECOMPOSE.at(site.location(), type);
        return owner.fields().stream().filter(field -> !field.isPadding()).count();
    }

    public @Nullable Expression tupleSize(Type type, Site site) {
        if (rules.library.find("tuple_size").isEmpty()) return null;
        Type trait = rules.library.specialization("tuple_size", List.of(new TemplateArgument.OfType(type)), site);
        if (!rules.classes.isComplete(trait, site.location())) return null;
        Found value = rules.members.in(trait.asClass(), "value", Filter.ANY);
        return value.isEmpty()
                ? null
                : rules.expressions.resolve(
                        rules.ids.named(Name.Simple.of("value", site.location()), value, site), site);
    }

    private StructuredBinding tupleElement(Name.Simple name, int index, Variable holder, Site site) {
        Type type = holder.type().nonReference();
        TemplateArgument position = new TemplateArgument.OfValue(new Constant.Integer(index), BuiltinType.SIZE);
        Type trait = rules.library.specialization(
                "tuple_element", List.of(position, new TemplateArgument.OfType(type)), site);
        Name.Simple member = Name.Simple.of("type", site.location());
        Type element =
                rules.types.named(member, rules.names.inType(trait, member, site.scope(), Filter.ANY), site.scope());
        Expression whole = Trees.use(holder, site.location());
        if (!(holder.type() instanceof ReferenceType reference) || reference.isRvalue()) whole = Trees.asXvalue(whole);
        List<WrittenArgument> explicit = WrittenArgument.known(List.of(position));
        Found getter = rules.members.in(type.asClass(), "get", Filter.ANY);
        Expression value = hasIndexedGet(getter)
                ? rules.calls.call(
                        new Operand.Overloads("get", getter, explicit, whole, false, false, site.location()),
                        List.of(),
                        site)
                : rules.calls.call(
                        new Operand.Overloads("get", Found.NOTHING, explicit, null, false, false, site.location()),
                        List.of(new Operand.Value(whole)),
                        site);
        Type referenceType = element.reference(!value.isLvalue());
        Variable variable = new Variable(
                name.identifier(),
                requireNonNull(holder.owner()),
                holder.storage(),
                Lazy.of(referenceType),
                name.location());
        if (!site.scope().isLocal()) rules.instantiations.publish(variable);
        variable.add(Variable.Trait.DEFINED);
        variable.setInitializer(rules.initialization.copy(new Operand.Value(value), referenceType, site));
        Lifetimes.extend(requireNonNull(variable.initializer()), variable);
        if (holder.is(Variable.Trait.STATIC)) variable.add(Variable.Trait.STATIC);
        if (holder.is(Variable.Trait.CONSTEXPR)) {
            variable.add(Variable.Trait.CONSTEXPR);
            Constants.require(rules.constants.initialize(variable));
        }
        return binding(name, variable, UnaryOperator.identity(), element);
    }

    private static boolean hasIndexedGet(Found found) {
        for (Declared declared : found.declarations()) {
            if (declared.entity() instanceof FunctionTemplate template
                    && template.parameters().getFirst() instanceof TemplateParameterSyntax.OfValue) return true;
        }
        return false;
    }

    private static StructuredBinding binding(
            Name.Simple name, Variable holder, UnaryOperator<Expression> select, Type referenced) {
        return new StructuredBinding(name.identifier(), holder, select, referenced, name.location());
    }
}
