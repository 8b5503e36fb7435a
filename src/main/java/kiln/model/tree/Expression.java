package kiln.model.tree;

import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * [expr] A typed expression. No expression has reference type. A glvalue denotes an object or function; a prvalue initialises
 * whatever object its context gives it, with no copy [dcl.init]. Where a reference is initialised (variable, member, parameter,
 * result) the initialiser is the glvalue to bind. A discarded prvalue of class or array type is always materialised first.
 * Each expression that a statement, variable or member initialiser holds is a full-expression.
 */
public sealed interface Expression {
    Type type();

    Location location();

    default Category category() {
        return Category.PRVALUE;
    }

    default boolean isLvalue() {
        return category() == Category.LVALUE;
    }

    default boolean isPrvalue() {
        return category() == Category.PRVALUE;
    }

    /** A prvalue of any type with a known value: literals, enumerators, {@code sizeof}, packed arrays, immediate invocations. */
    record Literal(Constant value, Type type, Location location) implements Expression {}

    /** Denotes an object with static storage that is no variable: a string literal or a {@code std::type_info}. */
    record StaticObject(Referent object, Type type, Location location) implements Expression {
        @Override
        public Category category() {
            return Category.LVALUE;
        }
    }

    /**
     * Denotes the variable, or what a reference is bound to. An automatic variable of another function, or one outside the
     * evaluation, can be read only if it is usable in constant expressions [expr.const].
     */
    record VariableUse(Variable variable, Type type, Location location) implements Expression {
        @Override
        public Category category() {
            return Category.LVALUE;
        }
    }

    /** Denotes a function that has no {@code this}. */
    record FunctionUse(Function function, Type type, Location location) implements Expression {
        @Override
        public Category category() {
            return Category.LVALUE;
        }
    }

    /** In a lambda's body this is the closure; captures are its members. */
    record This(Type type, Location location) implements Expression {}

    /** The object is a glvalue of the field's own class. For a reference member this denotes the referent. */
    record Member(Expression object, Field field, Type type, Category category, Location location)
            implements Expression {}

    /** {@code *pointer}. Subscripts are a dereferenced {@link PointerOffset}. */
    record Dereference(Expression pointer, Type type, Category category, Location location) implements Expression {
        /** Whether it is written as {@code a[i]}, where one token stands for both operations, rather than {@code *(a + i)}. */
        public boolean isSubscript() {
            return pointer instanceof PointerOffset && pointer.location().equals(location);
        }
    }

    record AddressOf(Expression operand, Type type, Location location) implements Expression {}

    /** {@code object.*pointer} for a data member; the object is a glvalue of the pointer's class. */
    record MemberPointerAccess(Expression object, Expression pointer, Type type, Category category, Location location)
            implements Expression {}

    /** Part {@code index} of a complex number or a vector: a glvalue of a glvalue, or a prvalue of a prvalue. */
    record Component(Expression operand, Expression index, Type type, Category category, Location location)
            implements Expression {}

    /** [conv.lval] Reads a glvalue of scalar type, or makes a trivial copy of a glvalue of class or array type. */
    record Load(Expression operand, Type type, Location location) implements Expression {}

    /** [conv.rval] */
    record Materialize(Expression value, Temporary temporary, Type type, Category category, Location location)
            implements Expression {}

    enum ConversionKind {
        /** Changes only qualifiers, {@code noexcept} or the category of a glvalue; a prvalue stays one. */
        NO_OPERATION,
        /** Between any two integral, enumeration, floating or complex types; and from any scalar type to bool. */
        ARITHMETIC,
        /** From an array glvalue to a pointer to its first element. A function decays by {@link AddressOf}. */
        ARRAY_TO_POINTER,
        /** Evaluates a null pointer constant or a {@code nullptr_t} prvalue, and gives the null value of the type. */
        NULL_POINTER,
        TO_VOID_POINTER,
        FROM_VOID_POINTER,
        /** Any {@code reinterpret_cast} that changes the type, of a prvalue or a glvalue. */
        REINTERPRET,
        /** {@code __builtin_bit_cast}, from a glvalue to a prvalue. */
        BIT_CAST,
        /** Discards the operand. */
        TO_VOID
    }

    record Convert(ConversionKind kind, Expression operand, Type type, Category category, Location location)
            implements Expression {}

    /**
     * Moves a pointer, glvalue or member pointer through a hierarchy. The path always runs from the derived class to the base;
     * {@code toBase} tells whether the result's class is the base. Null stays null.
     */
    record ConvertClass(
            Expression operand,
            ClassEntity derived,
            List<ClassEntity.Base> path,
            boolean toBase,
            Type type,
            Category category,
            Location location)
            implements Expression {}

    /** A checked cast of a pointer or glvalue of polymorphic type, to a class or to {@code void*}. */
    record DynamicCast(Expression operand, Type type, Category category, Location location) implements Expression {}

    /** {@code typeid} of a polymorphic glvalue. */
    record DynamicTypeid(Expression operand, Type type, Location location) implements Expression {
        @Override
        public Category category() {
            return Category.LVALUE;
        }
    }

    /** The operand is promoted, and is a bool for NOT. COMPLEMENT conjugates a complex number. */
    record Unary(Computation operation, Expression operand, Type type, Location location) implements Expression {}

    /**
     * Both operands are prvalues of one type, except in shifts. Comparisons also take enumerations, pointers, member pointers and
     * {@code nullptr_t}. {@code <=>} is spelt out with these.
     */
    record Binary(Computation operation, Expression left, Expression right, Type type, Location location)
            implements Expression {}

    /** {@code pointer + offset} or {@code pointer - offset}, for an offset of any promoted integral type. */
    record PointerOffset(Expression pointer, Expression offset, boolean subtract, Type type, Location location)
            implements Expression {}

    record PointerDifference(Expression left, Expression right, Type type, Location location) implements Expression {}

    /** {@code &&} or {@code ||} on bools. */
    record Logical(boolean isAnd, Expression left, Expression right, Type type, Location location)
            implements Expression {}

    /** Each branch has the type and category of the whole, or is a {@link Throw}. */
    record Conditional(
            Expression condition,
            Expression whenTrue,
            Expression whenFalse,
            Type type,
            Category category,
            Location location)
            implements Expression {}

    /** Discards {@code first}. The type and category are kept, since a fold nests thousands of these. */
    record Comma(Expression first, Expression second, Type type, Category category, Location location)
            implements Expression {
        public Comma(Expression first, Expression second, Location location) {
            this(first, second, second.type(), second.category(), location);
        }
    }

    /**
     * Evaluates the value and then the target, and denotes the target. For a scalar the value is a prvalue; for a trivial
     * assignment of a class or array it is a glvalue. Either may begin the lifetime of a union member [class.union].
     */
    record Assign(Expression target, Expression value, Location location) implements Expression {
        @Override
        public Type type() {
            return target.type();
        }

        @Override
        public Category category() {
            return Category.LVALUE;
        }
    }

    /**
     * Compound assignment, increment and decrement: the target's value is converted to {@code computationType}, combined with the
     * operand (of that type, except for shifts and pointers) and converted back. A postfix one yields the old value.
     */
    record Update(
            Computation operation,
            Expression target,
            Expression operand,
            Type computationType,
            boolean postfix,
            Location location)
            implements Expression {
        @Override
        public Type type() {
            return postfix ? target.type().unqualified() : target.type();
        }

        @Override
        public Category category() {
            return postfix ? Category.PRVALUE : Category.LVALUE;
        }
    }

    /**
     * Calls a known function. {@code object} is present exactly if the function has {@code this}, and is a glvalue of its class.
     * Arguments include defaulted and variadic ones. {@code rightToLeft} is for overloaded assignments [expr.ass].
     */
    record Call(
            Function function,
            @Nullable Expression object,
            List<Expression> arguments,
            boolean isVirtual,
            boolean rightToLeft,
            Type type,
            Category category,
            Location location)
            implements Expression {}

    /** Calls through a function pointer, or, on an object of the pointer's class, through a member function pointer. */
    record IndirectCall(
            Expression pointer,
            @Nullable Expression object,
            List<Expression> arguments,
            Type type,
            Category category,
            Location location)
            implements Expression {}

    /**
     * Calls a compiler builtin, named without {@code __builtin_}. Library functions that the host folds, such as {@code strlen} and
     * {@code sqrt}, arrive here too. Arguments are converted to the builtin's parameters; those of type-generic ones are prvalues.
     * An unknown name is simply not constant.
     */
    record BuiltinCall(String name, List<Expression> arguments, Type type, Location location) implements Expression {}

    /** Runs a non-trivial constructor, after zero-initialising the object if asked. */
    record Construct(Function constructor, List<Expression> arguments, boolean zeroFirst, Type type, Location location)
            implements Expression {}

    /** [dcl.init] Zero-initialises an object of any type; of type void, does nothing. */
    record Zero(Type type, Location location) implements Expression {}

    /** [dcl.init] Vacuous initialisation: the object's lifetime begins with indeterminate values, and no active union member. */
    record Uninitialized(Type type, Location location) implements Expression {}

    /** Initialises each direct base and then each field, in order; or the parts of a complex number or a vector. */
    record InitializeAggregate(List<Expression> parts, Type type, Location location) implements Expression {}

    record InitializeUnion(Field member, Expression value, Type type, Location location) implements Expression {}

    /** The filler initialises each remaining element. In a new-expression the array's length may be unknown. */
    record InitializeArray(
            List<Expression> elements, @Nullable Expression filler, Type type, Location location)
            implements Expression {}

    /** Initialises each element by {@code element}, with {@code index}, a {@code size_t} variable, set to its position. */
    record InitializeEach(Variable index, Expression element, Type type, Location location) implements Expression {}

    /** A default member initialiser used by the nearest enclosing aggregate or union initialisation, whose object is {@code this}. */
    record DefaultMember(Expression value, Location location) implements Expression {
        @Override
        public Type type() {
            return value.type();
        }

        @Override
        public Category category() {
            return value.category();
        }
    }

    /** Initialises a hidden variable of scalar or reference type, so that the body can use one operand several times. */
    record Let(Variable variable, Expression body, Location location) implements Expression {
        @Override
        public Type type() {
            return body.type();
        }

        @Override
        public Category category() {
            return body.category();
        }
    }

    /**
     * [expr.new] For an array, {@code allocated} is the element type and {@code count} an integer. {@code placement} are the
     * arguments of the allocation function that follow the size and alignment.
     */
    record New(
            Type allocated,
            @Nullable Expression count,
            Function allocator,
            List<Expression> placement,
            Expression initializer,
            Type type,
            Location location)
            implements Expression {}

    /** [expr.delete] {@code deallocator} is null where the replaceable global function is used. */
    record Delete(
            Expression pointer,
            boolean global,
            boolean array,
            @Nullable Function deallocator,
            Location location) implements Expression {
        @Override
        public Type type() {
            return BuiltinType.VOID;
        }
    }

    /** An explicit call of a destructor or pseudo-destructor on a glvalue, which ends its lifetime. */
    record Destroy(Expression object, boolean isVirtual, Location location) implements Expression {
        @Override
        public Type type() {
            return BuiltinType.VOID;
        }
    }

    record Throw(@Nullable Expression exception, Location location) implements Expression {
        @Override
        public Type type() {
            return BuiltinType.VOID;
        }
    }

    /** A GNU statement expression. The result is evaluated inside the block, after its statements. */
    record Statements(List<Statement> statements, Expression result, Location location) implements Expression {
        @Override
        public Type type() {
            return result.type();
        }
    }

    /** Something that is never constant, such as {@code co_await} or {@code va_arg}. */
    record RunTimeOnly(String what, Type type, Category category, Location location) implements Expression {}
}
