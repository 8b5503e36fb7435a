package kiln.present;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import kiln.lower.Unit;
import kiln.lower.data.Shapes;
import kiln.machine.Pointer;
import kiln.machine.Scalar;
import kiln.machine.program.Addresses;
import kiln.model.entity.Enumerator;
import kiln.model.type.EnumType;
import kiln.model.type.ReflectionSpelling;
import kiln.model.type.Spelling;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Reflection;

/** Decides how a value is shown: text as text, containers as their elements, and pointers by what they point to. */
public final class Presenter {
    /** How many elements of a value are shown unless someone asks for more or fewer. */
    public static final int USUAL_LIMIT = 256;

    private final Unit unit;
    private final boolean isHexadecimal;
    private final Parts parts;
    private final LibraryTypes library;
    private final CustomDisplays displays;

    public Presenter(Unit unit) {
        this(unit, false);
    }

    private Presenter(Unit unit, boolean isHexadecimal) {
        this.unit = unit;
        this.isHexadecimal = isHexadecimal;
        parts = new Parts(unit);
        library = new LibraryTypes(this, parts);
        displays = new CustomDisplays(this, unit);
    }

    /** One that shows the bits of integers. */
    public Presenter inHexadecimal() {
        return new Presenter(unit, true);
    }

    /** In C++ notation, cut short if it is huge. */
    public String text(Value value) {
        return text(value, USUAL_LIMIT);
    }

    /** In C++ notation, with about {@code limit} elements at most. */
    public String text(Value value, long limit) {
        return new Notation(this, false, limit).of(value);
    }

    /** The whole value. */
    public String json(Value value) {
        return new Notation(this, true, Long.MAX_VALUE).of(value);
    }

    /** It may load constants and run a type's own display function, and so overwrite {@code Machine.words}. */
    public Shown show(Value value) {
        return switch (value) {
            case Value.Held held -> showScalar(held);
            case Value.Missing missing -> Shown.Atom.missing(missing.reason());
            case Value.Stored object ->
                parts.absence(object) instanceof String reason ? Shown.Atom.missing(reason) : showObject(object);
        };
    }

    /** What a reference is bound to, and any other value itself. */
    public Value referent(Value value) {
        Type type = value.type();
        Value.Held held = type.isReference() ? parts.load(value) : null;
        if (held == null) return value;
        return type.nonReference().isFunction()
                ? new Value.Held(type.nonReference().pointer(), held.first(), 0, 0)
                : new Value.Stored(type.nonReference(), Parts.pointer(held));
    }

    private Shown showObject(Value.Stored object) {
        Type type = object.type();
        if (displays.show(object) instanceof Shown custom) return custom;
        if (type.isClass()) {
            Value.Stored whole = parts.mostDerived(object);
            return library.show(whole) instanceof Shown known ? known : new Shown.Members(members(whole));
        }
        if (Shapes.isAggregate(type)) return showArray(parts.elements(object));
        return parts.load(object) instanceof Value.Held held
                ? showScalar(held)
                : Shown.Atom.missing(parts.state(object));
    }

    /** An array of characters is text if a terminator ends it, and only zeros or unset elements follow. */
    Shown showArray(List<Value> elements) {
        int length = parts.terminator(elements);
        for (int i = length + 1; length >= 0 && i < elements.size(); i++) {
            if (parts.load(elements.get(i)) instanceof Value.Held held && held.first() != 0) length = -1;
        }
        return length < 0 ? new Shown.Sequence(elements) : showText(elements.subList(0, length));
    }

    /** Code units as text, if they are characters and all are set. */
    Shown showText(List<Value> units) {
        return parts.text(units) instanceof String text ? new Shown.Text(text) : new Shown.Sequence(units);
    }

    /** The members of bases and of anonymous unions are named as if they were the object's own, unless that is ambiguous. */
    private List<Shown.Member> members(Value.Stored object) {
        List<Shown.Member> members = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Parts.Part part : parts.of(object).reversed()) {
            if (!part.name().isEmpty() || !part.object().type().isClass()) {
                names.add(part.name());
                members.add(new Shown.Member(part.name(), parts.member(object, part)));
            } else if (part.object().type().asClass().isInStd() && library.show(part.object()) != null) {
                members.add(new Shown.Member(part.object().type().toString(), part.object()));
            } else {
                for (Shown.Member member : members(part.object()).reversed()) {
                    String qualifier =
                            names.add(member.name()) ? "" : part.object().type() + "::";
                    members.add(new Shown.Member(qualifier + member.name(), member.value()));
                }
            }
        }
        return members.reversed();
    }

    private Shown showScalar(Value.Held held) {
        Type type = held.type();
        if (type.isVoid()) return new Shown.Atom("void", "null");
        if (type.isReference()) return show(referent(held));
        if (Shapes.scalar(type) == Scalar.POINTER) return showPointer(Parts.pointer(held), type.pointee());
        if (unit.machine.isProgram()
                && !type.isArithmetic()
                && !type.isEnum()
                && held.first() != 0
                && !namesFunction(held)) return Shown.Atom.word("0x" + Long.toHexString(held.first()));
        Constant value = unit.reader.scalar(type, held.first(), held.second());
        return switch (value) {
            case Constant.Floating(var number) ->
                number.isFinite() ? Shown.Atom.plain(number.toString()) : Shown.Atom.word(number.toString());
            case Constant.FunctionPointer(var function) -> Shown.Atom.word("&" + function);
            case Constant.MemberPointer pointer -> Shown.Atom.word("&" + pointer.member());
            case Reflection reflection -> Shown.Atom.word("^^" + ReflectionSpelling.of(reflection, Spelling.PLAIN));
            case Constant.Null _ -> new Shown.Atom("nullptr", "null");
            default -> showInteger(value, held);
        };
    }

    /** A program can make a pointer to code from any number. */
    private boolean namesFunction(Value.Held pointer) {
        List<kiln.ir.Function> all = unit.program.functions();
        return pointer.type().isPointer()
                && pointer.first() > 0
                && pointer.first() <= all.size()
                && unit.functions.declaration(all.get((int) pointer.first() - 1)) != null;
    }

    private Shown showInteger(Constant value, Value.Held held) {
        Type type = held.type();
        String number = value.toInteger(type).toString();
        if (isHexadecimal) {
            BigInteger modulus = BigInteger.ONE.shiftLeft(type.fundamental().size() * Byte.SIZE);
            return new Shown.Atom("0x" + value.toInteger(type).mod(modulus).toString(16), number);
        }
        if (type.isBool()) return Shown.Atom.plain(number.equals("0") ? "false" : "true");
        if (parts.text(List.of(held)) instanceof String character)
            return new Shown.Atom(Quoting.cpp(character, '\''), Quoting.json(character));
        if (!(type.unqualified() instanceof EnumType enumeration)) return Shown.Atom.plain(number);
        for (Enumerator enumerator : enumeration.entity().enumerators()) {
            if (enumerator.value().equals(value))
                return new Shown.Atom(enumerator.toString(), Quoting.json(enumerator.name()));
        }
        return new Shown.Atom(enumeration + "(" + number + ")", number);
    }

    private Shown showPointer(Pointer pointer, Type pointee) {
        if (pointer.isNull()) return new Shown.Atom("nullptr", "null");
        var target = new Value.Stored(pointee, pointer);
        if (Parts.isCharacter(pointee) && parts.absence(target) == null) {
            List<Value> units = parts.rest(target);
            int length = parts.terminator(units);
            if (length >= 0 && parts.text(units.subList(0, length)) instanceof String text) return new Shown.Text(text);
        }
        String name = Designators.address(unit, target);
        return pointee.isVoid() || Addresses.isWild(pointer.id())
                ? Shown.Atom.word(name)
                : new Shown.Address(name, target);
    }
}
