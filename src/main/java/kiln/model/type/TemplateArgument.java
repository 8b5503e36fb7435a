package kiln.model.type;

import java.util.ArrayList;
import java.util.List;
import kiln.model.entity.Template;
import kiln.model.value.Constant;
import org.jspecify.annotations.Nullable;

/** [temp.arg] Equality is [temp.type]'s; it is written out because generated methods are slow to start. */
public sealed interface TemplateArgument {
    TemplateArgument TRUE = new OfValue(new Constant.Integer(1), BuiltinType.BOOL);
    TemplateArgument FALSE = new OfValue(new Constant.Integer(0), BuiltinType.BOOL);

    boolean isDependent();

    record OfType(Type type) implements TemplateArgument {
        @Override
        public boolean isDependent() {
            return type.isDependent();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OfType that && type == that.type;
        }

        @Override
        public int hashCode() {
            return type.hashCode();
        }
    }

    /** For a parameter of reference type, the value is the referent's address. */
    record OfValue(Constant value, Type type) implements TemplateArgument {
        @Override
        public boolean isDependent() {
            return false;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OfValue that && type == that.type && value.equals(that.value);
        }

        @Override
        public int hashCode() {
            return value.hashCode();
        }
    }

    record OfTemplate(Template template) implements TemplateArgument {
        @Override
        public boolean isDependent() {
            return template.isInPattern();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof OfTemplate that && template == that.template;
        }

        @Override
        public int hashCode() {
            return template.hashCode();
        }
    }

    /** A non-type or template template parameter, standing for itself. */
    record Parameter(ParameterPosition position) implements TemplateArgument {
        @Override
        public boolean isDependent() {
            return true;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Parameter that && position.equals(that.position);
        }

        @Override
        public int hashCode() {
            return position.hashCode();
        }
    }

    /** A dependent value or template that nothing can be deduced from, known by its key alone. */
    record Opaque(List<Object> key) implements TemplateArgument {
        @Override
        public boolean isDependent() {
            return true;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Opaque that && key.equals(that.key);
        }

        @Override
        public int hashCode() {
            return key.hashCode();
        }
    }

    record Expansion(TemplateArgument pattern) implements TemplateArgument {
        @Override
        public boolean isDependent() {
            return true;
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Expansion that && pattern.equals(that.pattern);
        }

        @Override
        public int hashCode() {
            return ~pattern.hashCode();
        }
    }

    /** What a parameter pack is bound to. */
    record Pack(List<TemplateArgument> elements) implements TemplateArgument {
        @Override
        public boolean isDependent() {
            return anyDependent(elements);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Pack that && elements.equals(that.elements);
        }

        @Override
        public int hashCode() {
            return elements.hashCode();
        }
    }

    static boolean anyDependent(List<TemplateArgument> arguments) {
        for (TemplateArgument argument : arguments) {
            if (argument.isDependent()) return true;
        }
        return false;
    }

    /** The arguments with each pack replaced by its elements. */
    static List<TemplateArgument> flatten(List<TemplateArgument> arguments) {
        List<TemplateArgument> flat = new ArrayList<>(arguments.size());
        for (TemplateArgument argument : arguments) {
            if (argument instanceof Pack pack) flat.addAll(pack.elements());
            else flat.add(argument);
        }
        return flat;
    }
}
