package kiln.semantics.expression;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.EnumEntity;
import kiln.model.entity.Function;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.EnumType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Feature;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.overload.Candidate;
import kiln.semantics.overload.Contest;
import kiln.semantics.overload.OverloadResolution;
import kiln.semantics.type.TypeProperties;
import kiln.source.Location;
import kiln.syntax.Declarator;
import kiln.syntax.ExpressionSyntax;

/** [expr.new], [expr.delete] */
public final class Allocation extends RuleSet {
    private static final int DEFAULT_NEW_ALIGNMENT = 16;

    public Allocation(Rules rules) {
        super(rules);
    }

    Expression create(ExpressionSyntax.New syntax, Site site) {
        Scope scope = site.scope();
        Location location = site.location();
        List<Operand> placement = rules.expressions.operands(syntax.placement(), scope);
        Declarator declarator = syntax.type().declarator();
        Expression count = null;
        if (!declarator.parts().isEmpty()
                && declarator.parts().getLast() instanceof Declarator.ArrayPart array
                && array.bound() != null) {
            // The first bound need not be constant, so it is no part of the type.
            count = Arithmetic.promote(rules.values.toIntegral(
                    rules.expressions.value(array.bound().expression(), scope), false, site));
            List<Declarator.Part> parts = new ArrayList<>(declarator.parts());
            parts.set(parts.size() - 1, new Declarator.ArrayPart(null));
            declarator = new Declarator(
                    null, parts, false, declarator.attributes(), declarator.location(), declarator.end());
        }
        Initializer initializer = syntax.initializer() == null
                ? Initializer.DEFAULT
                : rules.initialization.elaborate(syntax.initializer(), scope);
        Type type = rules.types.of(syntax.type().specifiers(), declarator, scope);
        if (PlaceholderType.within(type) != null) type = rules.placeholders.deduce(type, initializer, site);
        Type allocated = type instanceof ArrayType array ? array.element() : type;
        if (!allocated.isObject()) throw Problem.INVALID_TYPE.at(location, "an object of type", allocated);
        rules.classes.requireInstantiable(allocated, location);
        if (initializer.isDefault()
                && allocated.isConst()
                && !rules.properties.isConstDefaultConstructible(allocated, site))
            throw Problem.UNINITIALIZED_CONSTANT.at(location, "new " + allocated);
        if (count != null) checkLength(count, allocated);
        if (count != null)
            type = ArrayType.of(
                    allocated,
                    count instanceof Expression.Literal(Constant.Integer(long length), var _, var _) && length > 0
                            ? length
                            : ArrayType.VARIABLE);
        Expression value = rules.initialization.of(initializer, type, site);
        if (type.isArray()) {
            long length = ((ArrayType) value.type()).length();
            if (count == null && length < 0) throw Problem.INCOMPLETE.at(location, type);
            if (count == null) count = Trees.size(length, location);
            rules.specialMembers.useDestructor(allocated, site);
        }
        List<Operand> leading =
                new ArrayList<>(List.of(new Operand.Value(Trees.size(Sizes.sizeOf(allocated), location))));
        Candidate allocator = allocator(
                count == null ? "operator new" : "operator new[]",
                allocated,
                syntax.global(),
                leading,
                placement,
                site);
        leading.addAll(placement);
        List<Expression> arguments = rules.calls.arguments(allocator, leading, site);
        return new Expression.New(
                allocated,
                count,
                allocator.function(),
                arguments.subList(leading.size() - placement.size(), arguments.size()),
                value,
                allocated.pointer(),
                location);
    }

    /** A length that is plainly constant must be valid. Any other is checked when it is evaluated. */
    private void checkLength(Expression count, Type element) {
        if (Operands.anyMatch(
                count,
                part -> !(part instanceof Expression.Literal
                        || part instanceof Expression.Unary
                        || part instanceof Expression.Binary
                        || part instanceof Expression.Convert))) return;
        if (!(rules.constants.fold(count) instanceof Constant value)) return;
        BigInteger length = value.toInteger(count.type());
        if (length.signum() < 0
                || length.multiply(BigInteger.valueOf(Sizes.sizeOf(element))).bitLength() >= Long.SIZE)
            throw Problem.INVALID_BOUND.at(count.location(), length);
    }

    /** Adds the alignment to the {@code leading} arguments if the chosen function takes it. */
    private Candidate allocator(
            String name, Type allocated, boolean global, List<Operand> leading, List<Operand> placement, Site site) {
        Found found = functions(name, allocated, global);
        Found alignment = rules.library.find("align_val_t");
        if (Sizes.alignmentOf(allocated) > DEFAULT_NEW_ALIGNMENT
                && !alignment.isEmpty()
                && alignment.first() instanceof EnumEntity type) {
            leading.add(new Operand.Value(new Expression.Literal(
                    new Constant.Integer(Sizes.alignmentOf(allocated)), type.type(), site.location())));
        }
        while (true) {
            List<Operand> arguments = new ArrayList<>(leading);
            arguments.addAll(placement);
            Contest contest = new Contest(rules, site);
            rules.overloads.add(
                    contest,
                    found.declarations(),
                    new OverloadResolution.Call(null, arguments, null, found.namingClass()),
                    Candidate.Role.ORDINARY);
            if (contest.isEmpty() && leading.size() > 1) {
                leading.removeLast();
                continue;
            }
            Candidate chosen = contest.require(name, arguments);
            rules.access.check(found, chosen.declared(), site);
            rules.calls.use(chosen.function(), site);
            return chosen;
        }
    }

    private Found functions(String name, Type type, boolean global) {
        ClassEntity entity = global ? null : TypeProperties.elementClass(type);
        Found found = entity == null ? Found.NOTHING : rules.members.in(entity, name, Filter.ANY);
        return found.isEmpty() ? rules.lookup.inNamespace(rules.global, name, Integer.MAX_VALUE, Filter.ANY) : found;
    }

    /** [basic.stc.dynamic.deallocation] Its further parameters are the size, the alignment and the tag of a destroying one. */
    private static boolean isUsual(Function function) {
        return function.type().parameters().stream()
                .skip(1)
                .allMatch(type -> type == BuiltinType.SIZE
                        || (type instanceof EnumType named
                                && named.entity().name().equals("align_val_t"))
                        || (type.isClass() && type.asClass().isStd("destroying_delete_t")));
    }

    Expression delete(ExpressionSyntax.Delete syntax, Site site) {
        Expression pointer = Trees.decay(rules.userConversions.contextually(
                rules.expressions.value(syntax.operand(), site.scope()), Type::isPointer, site));
        if (!pointer.type().isPointer()
                || pointer.type().pointee().isFunction()
                || (pointer.type().pointee().isVoid() && rules.context.isSubstitution())) {
            throw Problem.INVALID_OPERAND.at(site.location(), "delete", pointer.type());
        }
        Type object = pointer.type().pointee();
        if (!rules.classes.isComplete(object, site.location())) {
            // Whether that is undefined depends on the class, which only a whole program knows.
            if (object.isClass() && rules.options.has(Feature.PROGRAM))
                pointer = new Expression.BuiltinCall(
                        "deleted_while_incomplete", List.of(pointer), pointer.type(), site.location());
            return new Expression.Delete(pointer, syntax.global(), syntax.array(), null, site.location());
        }
        rules.specialMembers.useDestructor(object, site);
        Found found = functions(syntax.array() ? "operator delete[]" : "operator delete", object, syntax.global());
        Declared usual = null;
        for (Declared declared : found.namingClass() == null ? List.<Declared>of() : found.declarations()) {
            if (!(declared.entity() instanceof Function function) || !isUsual(function)) continue;
            if (usual == null
                    || function.type().parameters().size()
                            < ((Function) usual.entity()).type().parameters().size()) usual = declared;
        }
        if (usual == null && found.namingClass() != null)
            throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), found.first());
        if (usual == null)
            return new Expression.Delete(pointer, syntax.global(), syntax.array(), null, site.location());
        rules.access.check(found, usual, site);
        rules.calls.use((Function) usual.entity(), site);
        return new Expression.Delete(
                pointer, syntax.global(), syntax.array(), (Function) usual.entity(), site.location());
    }
}
