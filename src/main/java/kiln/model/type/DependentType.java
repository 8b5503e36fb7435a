package kiln.model.type;

import java.util.List;

/** [temp.dep.type] The forms that only a dependent type can take. {@link DependentTypes} interns them. */
public abstract sealed class DependentType extends Type {
    private DependentType() {
        super(true, 1);
    }

    /** A template type parameter. */
    public static final class Parameter extends DependentType {
        private final ParameterPosition position;

        Parameter(ParameterPosition position) {
            this.position = position;
        }

        public ParameterPosition position() {
            return position;
        }
    }

    /** {@code Template<arguments>}, where the template is an {@code OfTemplate} argument or a dependent one. */
    public static final class Specialization extends DependentType {
        private final TemplateArgument template;
        private final List<TemplateArgument> arguments;

        Specialization(TemplateArgument template, List<TemplateArgument> arguments) {
            this.template = template;
            this.arguments = arguments;
        }

        public TemplateArgument template() {
            return template;
        }

        public List<TemplateArgument> arguments() {
            return arguments;
        }
    }

    /** An array with a dependent bound. */
    public static final class Array extends DependentType {
        private final Type element;
        private final TemplateArgument bound;

        Array(Type element, TemplateArgument bound) {
            this.element = element;
            this.bound = bound;
        }

        public Type element() {
            return element;
        }

        public TemplateArgument bound() {
            return bound;
        }
    }

    /** The type of a function parameter pack. */
    public static final class Expansion extends DependentType {
        private final Type pattern;

        Expansion(Type pattern) {
            this.pattern = pattern;
        }

        public Type pattern() {
            return pattern;
        }
    }

    /** [temp.deduct.type] A non-deduced context, such as {@code typename T::type} or {@code decltype(f(x))}, known by its key alone. */
    public static final class Opaque extends DependentType {
        private final List<Object> key;

        Opaque(List<Object> key) {
            this.key = key;
        }

        public List<Object> key() {
            return key;
        }
    }
}
