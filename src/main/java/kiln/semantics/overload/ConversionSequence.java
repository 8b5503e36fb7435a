package kiln.semantics.overload;

import kiln.model.type.BuiltinType;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import org.jspecify.annotations.Nullable;

/** [over.best.ics] How an argument would be converted to a parameter. A factory completes each before handing it out. */
public final class ConversionSequence {
    enum Form {
        STANDARD,
        USER_DEFINED,
        ELLIPSIS
    }

    enum Rank {
        EXACT,
        PROMOTION,
        CONVERSION,
        /** From a real number to one of GNU's complex types, which the compilers rank last. */
        TO_COMPLEX
    }

    /** [dcl.init.ref] */
    public enum Binding {
        NONE,
        DIRECT,
        TEMPORARY
    }

    /** Stands for the object of a static member function, which is neither better nor worse than any other. */
    static final ConversionSequence ANY = new ConversionSequence(Rank.EXACT, BuiltinType.VOID, BuiltinType.VOID);

    static final ConversionSequence ELLIPSIS =
            new ConversionSequence(Rank.CONVERSION, BuiltinType.VOID, BuiltinType.VOID);

    static {
        ELLIPSIS.form = Form.ELLIPSIS;
    }

    Form form = Form.STANDARD;
    /** In a user-defined sequence, the rank and types are those of the second standard conversion. */
    Rank rank;

    final Type from;
    final Type to;
    boolean adjustsQualifiers;
    /** The constructor or conversion function; null in a user-defined sequence that is ambiguous or initialises an aggregate. */
    @Nullable
    Candidate user;

    Binding binding = Binding.NONE;

    @Nullable
    ReferenceType reference;

    boolean bindsRvalue;
    boolean isFromList;
    /** The implicit object parameter of a function with no ref-qualifier. */
    boolean isUnqualifiedObject;
    /** The array, {@code std::initializer_list} or aggregate that a list initialises. */
    @Nullable
    Type listTarget;

    /** How many elements of such an array are initialised. */
    long listLength;

    ConversionSequence(Rank rank, Type from, Type to) {
        this.rank = rank;
        this.from = from;
        this.to = to;
    }

    static ConversionSequence identity(Type type) {
        return new ConversionSequence(Rank.EXACT, type, type);
    }

    ConversionSequence copy() {
        ConversionSequence copy = new ConversionSequence(rank, from, to);
        copy.form = form;
        copy.adjustsQualifiers = adjustsQualifiers;
        copy.user = user;
        return copy;
    }

    ConversionSequence after(@Nullable Candidate conversion) {
        form = Form.USER_DEFINED;
        user = conversion;
        return this;
    }

    ConversionSequence bound(ReferenceType type, Binding how, boolean toRvalue) {
        reference = type;
        binding = how;
        bindsRvalue = toRvalue;
        return this;
    }

    public boolean isUserDefined() {
        return form == Form.USER_DEFINED;
    }

    public @Nullable Candidate user() {
        return user;
    }

    public Binding binding() {
        return binding;
    }

    boolean isIdentity() {
        return rank == Rank.EXACT && !adjustsQualifiers;
    }

    /** Whether no other sequence for the same argument can be better. */
    boolean isPerfect() {
        if (form != Form.STANDARD || !isIdentity() || isFromList) return false;
        return reference == null
                || (binding == Binding.DIRECT
                        && reference.referent() == from
                        && (isUnqualifiedObject || reference.isRvalue() == bindsRvalue));
    }
}
