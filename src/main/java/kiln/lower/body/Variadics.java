package kiln.lower.body;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.intrinsic.ArgumentList;
import kiln.lower.intrinsic.VariadicArguments;
import kiln.machine.Machine;
import kiln.machine.Origin;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Shape;
import kiln.model.Definitions;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Field;
import kiln.model.entity.Namespace;
import kiln.model.layout.Sizes;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.ClassKey;
import org.jspecify.annotations.Nullable;

/** [cstdarg.syn], C 7.16: lowers the passing and the reading of arguments for an ellipsis. */
public final class Variadics extends Part {
    public Variadics(Frame frame) {
        super(frame);
    }

    /** Evaluates the arguments into a temporary, and gives its address. */
    int pack(List<Expression> arguments, Sequencing.Operands operands) {
        Location location =
                arguments.isEmpty() ? Location.NONE : arguments.getFirst().location();
        var holder = new ClassEntity(
                "<arguments>", new Namespace("", null, false, Location.NONE), ClassKey.STRUCT, false, location);
        for (Expression argument : arguments)
            new Field("...", holder, passedAs(argument.type()), Field.NOT_A_BIT_FIELD, location);
        holder.setState(ClassEntity.State.COMPLETE);
        List<Shape.Member> members = new ArrayList<>();
        for (Field field : holder.fields()) members.add(shapes.member(field));
        var layout = new VariadicArguments.Layout(arguments, members);
        Origin origin =
                unit.machine.blocks.newOrigin(Origin.Storage.VARIABLE, shapes.of(holder.type()), layout, location);
        Place object = Place.trusted(scopes.begin(scopes.innermost(), origin));
        for (Field field : holder.fields()) {
            operands.next();
            Place place = frame.accesses.field(object, field);
            Expression argument = arguments.get(field.index());
            if (argument.type().isNullptr()) {
                frame.values.discard(argument);
                frame.accesses.initialise(place, field.type(), code.zero(RegisterKind.POINTER), location);
            } else {
                frame.initialisation.object(place, field.type(), argument);
                frame.destruction.schedule(scopes.innermost(), place, field.type(), false);
            }
        }
        return object.register();
    }

    /** [expr.call] */
    private static Type passedAs(Type type) {
        return type.isNullptr() ? BuiltinType.VOID.pointer() : type.unqualified();
    }

    /** The result, or null if the builtin is not one of these. */
    public @Nullable Integer lower(Expression.BuiltinCall call) {
        Location location = call.location();
        return switch (call.name()) {
            case "va_start", "c23_va_start" -> start(call);
            case "va_end" ->
                code.invoke((machine, site) -> list(machine, 0, site).end(), null, location, list(call, 0));
            case "va_copy" ->
                code.invoke(
                        (machine, site) -> list(machine, 0, site)
                                .start(list(machine, 1, site).remaining()),
                        null,
                        location,
                        opened(call),
                        list(call, 1));
            case "va_arg" -> read(call);
            default -> null;
        };
    }

    private int list(Expression.BuiltinCall call, int index) {
        return frame.values.of(call.arguments().get(index));
    }

    private static ArgumentList list(Machine machine, int index, int site) {
        return new ArgumentList(machine, Pointer.read(machine.words, index * Pointers.WORDS), site);
    }

    private int start(Expression.BuiltinCall call) {
        Intrinsic start = (machine, site) -> list(machine, 0, site)
                .start(VariadicArguments.of(machine, Pointer.read(machine.words, Pointers.WORDS), site));
        return code.invoke(start, null, call.location(), opened(call), frame.variadicArguments);
    }

    /** C17 7.16.1.3p2: the list that a call starts, which must be ended before its variable is, or else before the function returns. */
    private int opened(Expression.BuiltinCall call) {
        int list = list(call, 0);
        Location location = call.location();
        if (unit.isLibrary(location)) return list;
        int started = code.computeOnEntry(new Operation.Address(Pointer.NULL), RegisterKind.POINTER);
        code.move(started, list);
        Intrinsic.Reading check = (machine, site) -> list(machine, 0, site).checkEnded(location);
        scopes.onExit(scopeOf(call.arguments().getFirst()), exit -> {
            if (!scopes.isTerminating()) code.invoke(check, null, exit, started);
        });
        return list;
    }

    private int scopeOf(Expression list) {
        if (list instanceof Expression.Convert convert) return scopeOf(convert.operand());
        if (list instanceof Expression.Member member) return scopeOf(member.object());
        return list instanceof Expression.VariableUse use ? frame.locals.declaringScope(use.variable()) : 0;
    }

    /** A scalar is read as bytes, since it may have been passed with another type of the same representation. */
    private int read(Expression.BuiltinCall call) {
        Type type = call.type().unqualified();
        Place scratch = frame.locals.scratch(scopes.innermost(), type, call.location());
        readInto(scratch, call);
        return frame.accesses.load(scratch, type, call.location());
    }

    public void readInto(Place target, Expression.BuiltinCall call) {
        Type type = call.type().unqualified();
        long size = Sizes.sizeOf(type);
        Definitions definitions = unit.definitions;
        Intrinsic read = (machine, site) -> {
            Pointer argument =
                    list(machine, 0, site).take(type, (given, wanted) -> areAlike(given, wanted, definitions));
            machine.programMemory()
                    .bytes
                    .move(Pointer.read(machine.words, Pointers.WORDS), argument, size, false, site);
        };
        code.invoke(read, null, call.location(), list(call, 0), frame.accesses.address(target, call.location()));
    }

    /**
     * C 7.16.1.1 allows the other signedness, and a character pointer for {@code void*}. POSIX allows any pointer for another, and
     * no compiler tells integers of one size apart.
     */
    private static boolean areAlike(Type given, Type wanted, Definitions definitions) {
        if (given.isIntegralOrEnum() && wanted.isIntegralOrEnum())
            return given.fundamental().size() == wanted.fundamental().size();
        if (wanted.isPointer()) return given.isPointer() || given.isNullptr();
        return definitions.canonical(given) == definitions.canonical(wanted);
    }
}
