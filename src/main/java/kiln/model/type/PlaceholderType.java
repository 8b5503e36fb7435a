package kiln.model.type;

import kiln.model.entity.Template;
import org.jspecify.annotations.Nullable;

/** [dcl.spec.auto] A type still to be deduced: {@code auto}, {@code decltype(auto)} or the name of a class template. */
public final class PlaceholderType extends Type {
    public static final PlaceholderType AUTO = new PlaceholderType(null);
    public static final PlaceholderType DECLTYPE_AUTO = new PlaceholderType(null);

    private final @Nullable Template template;

    private PlaceholderType(@Nullable Template template) {
        super(true, template == null ? 0 : 1);
        this.template = template;
    }

    /** Types are compared by reference, so {@link Template#placeholder} calls this once and keeps the result. */
    public static PlaceholderType forArgumentsOf(Template template) {
        return new PlaceholderType(template);
    }

    public @Nullable Template template() {
        return template;
    }

    /** The placeholder that a declared type such as {@code const auto*&} is built on, if any. */
    public static @Nullable PlaceholderType within(Type type) {
        if (!type.isDependent()) return null;
        return switch (type.unqualified()) {
            case PlaceholderType placeholder -> placeholder;
            case PointerType pointer -> within(pointer.target());
            case ReferenceType reference -> within(reference.referent());
            case ArrayType array -> within(array.element());
            case MemberPointerType pointer -> within(pointer.member());
            case FunctionType function -> within(function.result());
            default -> null;
        };
    }
}
