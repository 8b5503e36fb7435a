package kiln.bake;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.EmbeddedFile;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.type.Type;
import kiln.model.value.Allocation;
import kiln.model.value.Constant;
import kiln.model.value.Designations;
import kiln.model.value.Referent;
import kiln.syntax.Access;
import kiln.syntax.Fundamental;
import org.jspecify.annotations.Nullable;

/** Writes pointers, to objects, functions and members, as constant expressions. */
public final class Addresses {
    private final Site site;
    private final Map<Referent, String> objects = new HashMap<>();

    Addresses(Site site) {
        this.site = site;
    }

    /** For a reference this is the address of what it is bound to. */
    public String of(Constant value, Type type) {
        return switch (value) {
            case Constant.Pointer pointer -> ofObject(pointer, target(type));
            case Constant.FunctionPointer(Function function) ->
                site.names.address(function, target(type).pointer());
            case Constant.MemberPointer(Entity member, long _) -> site.names.address(member, type.unqualified());
            default -> throw new IllegalArgumentException(value + " is no address");
        };
    }

    private static Type target(Type type) {
        return type.isReference() ? type.nonReference() : type.pointee();
    }

    private String ofObject(Constant.Pointer pointer, Type pointee) {
        Referent object = pointer.object();
        if (!(object instanceof Allocation allocation))
            return within(objects.computeIfAbsent(object, this::nameOf), object.type(), pointer, pointee);
        PersistentVariables.Holder holder = site.holders.get(allocation.owner());
        if (holder == null) throw new Unbakeable("it points into memory that has no name here");
        if (holder.isWritten()) site.mention(allocation.owner());
        Pools.Pool pool = holder.pools().poolOf(allocation);
        return within(
                holder.member(pool.number()),
                pool.type(),
                holder.pools().translate(pointer, allocation, pointee),
                pointee);
    }

    private String within(String name, Type type, Constant.Pointer pointer, Type pointee) {
        List<String> found = new ArrayList<>();
        for (Designations.Path path : Designations.find(type, pointer, pointee)) {
            if (address(name, path) instanceof String address) found.add(address);
        }
        if (found.isEmpty() || (found.size() > 1 && !pointee.isVoid()))
            throw new Unbakeable("it points to a part of an object that is private, or that Kiln cannot single out");
        String address = found.getFirst();
        return pointee.isConst() ? address : Prelude.UNCONST + "(" + address + ")";
    }

    /** Null if the way leads through something private. */
    private @Nullable String address(String object, Designations.Path path) {
        String lvalue = object;
        // The class in which the anonymous union around a field is private, if it is.
        ClassEntity closedBy = null;
        for (Designations.Step step : path.steps()) {
            switch (step) {
                case Designations.Element(long index) -> lvalue += "[" + index + "]";
                case Designations.Base(ClassEntity derived, ClassEntity.Base base) -> {
                    if (base.access() == Access.PUBLIC)
                        lvalue = "static_cast<const "
                                + site.names.of(base.entity().type()) + "&>(" + lvalue + ")";
                    else if (site.openings == null) return null;
                    else
                        lvalue = site.openings.base(
                                lvalue, derived, derived.bases().indexOf(base));
                }
                case Designations.Member(Field field) -> {
                    if (closedBy == null && field.access() != Access.PUBLIC) closedBy = field.parent();
                    if (field.isAnonymousAggregate()) continue;
                    if (closedBy == null) lvalue += "." + field.name();
                    else if (site.openings == null) return null;
                    else lvalue = site.openings.member(lvalue, closedBy, field.name());
                    closedBy = null;
                }
            }
        }
        if (path.isPastEnd()
                || path.steps().isEmpty()
                || !(path.steps().getLast() instanceof Designations.Element(long index)))
            return "(__builtin_addressof(" + lvalue + ")" + (path.isPastEnd() ? " + 1)" : ")");
        return "(" + lvalue.substring(0, lvalue.lastIndexOf('[')) + " + " + index + ")";
    }

    private String nameOf(Referent object) {
        if (object instanceof Referent.StringObject string) return nameOfLiteral(string);
        if (!(object instanceof Variable variable)) throw new Unbakeable("it points to a temporary or a type_info");
        if (EmbeddedFile.isArray(variable)) return Prelude.NAMESPACE + variable.name();
        requireAbiOffsets(variable.type());
        PersistentVariables.Holder holder = site.holders.get(variable);
        return holder == null || holder.isWritten() ? site.names.ofVariable(variable) : holder.member(0);
    }

    static void requireAbiOffsets(Type type) {
        if (!Designations.hasAbiOffsets(type))
            throw new Unbakeable("it points into a class with bit-fields or packed members");
    }

    public static String literal(Referent.StringObject string) {
        Fundamental unit = string.type().element().fundamental();
        var text = new StringBuilder(
                switch (unit) {
                    case WCHAR -> "L\"";
                    case CHAR8 -> "u8\"";
                    case CHAR16 -> "u\"";
                    case CHAR32 -> "U\"";
                    default -> "\"";
                });
        for (int index = 0; index < string.type().length() - 1; index++) {
            Numbers.appendUnit(
                    text, Integer.toUnsignedLong(string.unit(index)) & ((1L << (Byte.SIZE * unit.size())) - 1));
        }
        return text.append('"').toString();
    }

    /** The literal is written once, so that all pointers into it can be compared and subtracted. */
    private String nameOfLiteral(Referent.StringObject string) {
        if (string.isFunctionName()) throw new Unbakeable("it points to the name of a function");
        Fundamental unit = string.type().element().fundamental();
        String text = literal(string);
        String name = "kiln_text_" + Prelude.fingerprint(text);
        site.preamble.add("namespace kiln_baked { __extension__ constexpr const " + unit.spelling() + "* " + name
                + " = " + text + "; }");
        return Prelude.NAMESPACE + name;
    }
}
