package kiln.model.layout;

import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.ClassType;
import kiln.model.type.ComplexType;
import kiln.model.type.DependentType;
import kiln.model.type.EnumType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.PointerType;
import kiln.model.type.QualifiedType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.model.type.VectorType;

/** [expr.sizeof], [basic.align] The size and alignment of complete types. A reference occupies what a pointer does. */
public final class Sizes {
    private static final int POINTER = 8;

    private Sizes() {}

    public static long sizeOf(Type type) {
        return switch (type.unqualified()) {
            case BuiltinType _, EnumType _ -> type.fundamental().size();
            case PointerType _, ReferenceType _ -> POINTER;
            case MemberPointerType pointer -> pointer.member().isFunction() ? 2 * POINTER : POINTER;
            case ArrayType array -> Math.max(array.length(), 0) * sizeOf(array.element());
            case ClassType named -> named.entity().layout().size();
            case ComplexType complex -> 2 * sizeOf(complex.element());
            case VectorType vector -> vector.length() * sizeOf(vector.element());
            case FunctionType _ -> 1;
            case QualifiedType _, DependentType _, PlaceholderType _ ->
                throw new IllegalStateException(type + " has no size");
        };
    }

    public static int alignmentOf(Type type) {
        Type element = type.innermostElement().unqualified();
        if (element instanceof ClassType named) return named.entity().layout().alignment();
        if (element instanceof ComplexType complex) return alignmentOf(complex.element());
        return element instanceof MemberPointerType ? POINTER : (int) sizeOf(element);
    }

    public static long roundUp(long value, long multiple) {
        return (value + multiple - 1) / multiple * multiple;
    }
}
