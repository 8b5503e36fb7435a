package kiln.model.type;

import static java.util.Objects.requireNonNull;

import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** [conv.qual], [conv.fctptr] Similar types, and the conversions that only add qualifiers or drop {@code noexcept}. */
public final class Qualifications {
    private Qualifications() {}

    /** The type one level down, if both types have the same kind of level. */
    private static @Nullable Type inner(Type type, Type other) {
        if (type instanceof ArrayType array)
            return other instanceof ArrayType that
                            && (array.length() == that.length() || array.length() < 0 || that.length() < 0)
                    ? array.element()
                    : null;
        if (type.isPointer()) return other.isPointer() ? type.pointee() : null;
        return type.unqualified() instanceof MemberPointerType pointer
                        && other.unqualified() instanceof MemberPointerType that
                        && pointer.owner() == that.owner()
                ? pointer.member()
                : null;
    }

    public static boolean areSimilar(Type first, Type second) {
        Type one = inner(first, second);
        return one == null
                ? first.unqualified() == second.unqualified()
                : areSimilar(one, requireNonNull(inner(second, first)));
    }

    /** Whether a prvalue of one type converts to the other. */
    public static boolean converts(Type from, Type to) {
        Type source = inner(from, to);
        if (source == null) return from.unqualified() == to.unqualified();
        Type target = requireNonNull(inner(to, from));
        if (source instanceof FunctionType function && target instanceof FunctionType wanted)
            return function == wanted || function.withNoexcept(false) == wanted;
        for (boolean allConst = true; ; ) {
            boolean losesBound = source instanceof ArrayType one
                    && target instanceof ArrayType other
                    && one.length() != other.length();
            if (losesBound && ((ArrayType) source).length() < 0) return false;
            if (!Qualifiers.includes(target.qualifiers(), source.qualifiers())
                    || ((losesBound || source.qualifiers() != target.qualifiers()) && !allConst)) return false;
            if (!source.isArray()) allConst &= target.isConst();
            Type next = inner(source, target);
            if (next == null) return source.unqualified() == target.unqualified();
            target = requireNonNull(inner(target, source));
            source = next;
        }
    }

    /** [conv.qual] The qualification-combined type of two similar types. */
    public static Type combined(Type first, Type second) {
        Type one = inner(first, second);
        if (one == null) return first.with(second.qualifiers());
        Type other = requireNonNull(inner(second, first));
        Type below = combined(one, other);
        if (first instanceof ArrayType array)
            return ArrayType.of(below, Math.min(array.length(), ((ArrayType) second).length()));
        if (below.unqualified() != one.unqualified() || below.unqualified() != other.unqualified())
            below = below.with(Qualifiers.CONST);
        Type level = first.isPointer()
                ? below.pointer()
                : MemberPointerType.of(((MemberPointerType) first.unqualified()).owner(), below);
        return level.with(first.qualifiers() | second.qualifiers());
    }

    /** [expr.const.cast] */
    public static boolean castsAwayConstness(Type from, Type to) {
        Type source = from;
        Type target = to;
        for (boolean allConst = true; isIndirect(source) && isIndirect(target); allConst &= target.isConst()) {
            source = below(source);
            target = below(target);
            if (!Qualifiers.includes(target.qualifiers(), source.qualifiers())) return true;
            if (!allConst && target.qualifiers() != source.qualifiers()) return true;
        }
        return false;
    }

    private static boolean isIndirect(Type type) {
        return type.isPointer() || type.isMemberPointer();
    }

    private static Type below(Type type) {
        return type.isPointer() ? type.pointee() : ((MemberPointerType) type.unqualified()).member();
    }
}
