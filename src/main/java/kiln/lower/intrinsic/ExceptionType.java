package kiln.lower.intrinsic;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Intrinsic;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.lower.Unit;
import kiln.lower.body.Frame;
import kiln.lower.body.Place;
import kiln.lower.data.Shapes;
import kiln.lower.data.ValueText;
import kiln.machine.Failure;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.type.Qualifications;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** The type of an exception object: which handlers match it, and the functions that destroy and report it. */
public final class ExceptionType {
    static final int NO_MATCH = -1;

    final Type type;

    /** Each takes a pointer to the object. The first also releases its storage; the second never returns. */
    final kiln.ir.Function destroyer;

    final kiln.ir.Function reporter;

    private final Unit unit;
    private final Map<Type, Integer> matches = new HashMap<>();

    ExceptionType(Unit unit, Type type) {
        this.unit = unit;
        this.type = type;
        destroyer = unit.functions.generated(this::destruction);
        reporter = unit.functions.generated(this::report);
    }

    /** [except.handle] The offset of the base that a handler's parameter sees, in the object or in what it points to. */
    int match(Type handler) {
        Integer offset = matches.get(handler);
        if (offset == null) {
            offset = findMatch(handler);
            matches.put(handler, offset);
        }
        return offset;
    }

    /** Whether a handler takes a pointer that may have been converted, rather than the exception object itself. */
    public static boolean converts(Type handler) {
        Type wanted = handler.nonReference();
        return (wanted.isPointer() || wanted.isMemberPointer())
                && (!handler.isReference() || wanted.qualifiers() == Qualifiers.CONST);
    }

    private int findMatch(Type handler) {
        Type wanted = handler.nonReference().unqualified();
        if (unit.definitions.canonical(wanted) == unit.definitions.canonical(type)) return 0;
        if (!converts(handler)) return baseOffset(type, wanted);
        if (type.isNullptr() || Qualifications.converts(type, wanted)) return 0;
        if (!type.isPointer()
                || !wanted.isPointer()
                || !Qualifiers.includes(
                        wanted.pointee().qualifiers(), type.pointee().qualifiers())) return NO_MATCH;
        if (wanted.pointee().isVoid()) return type.pointee().isFunction() ? NO_MATCH : 0;
        return baseOffset(type.pointee(), wanted.pointee());
    }

    private int baseOffset(Type derived, Type base) {
        if (!derived.isClass() || !base.isClass()) return NO_MATCH;
        return unit.virtualTables.publicBaseOffset(derived.asClass(), base.asClass());
    }

    private Frame newFrame() {
        return new Frame(unit, null, "", new Body(List.of(RegisterKind.POINTER), null), Frame.noVariables());
    }

    private Body destruction() {
        Frame frame = newFrame();
        if (!type.isClass() || type.asClass().location().isKnown())
            frame.destruction.destroy(Place.trusted(0), type, Location.NONE);
        frame.code.perform(new Operation.Free(), Location.NONE, 0);
        frame.code.leave(Instruction.NONE);
        return frame.code.body;
    }

    private Body report() {
        Frame frame = newFrame();
        if (unit.linked != null && unit.linked.usesCFunction("set_terminate")) {
            Intrinsic handle = (machine, _) ->
                    machine.exceptions.beginTermination(requireNonNull(machine.exceptions.live.get(machine.words[0])));
            frame.code.invoke(handle, null, Location.NONE, 0);
            frame.raising.callLibrary("__kiln_call_terminate_handler", Location.NONE);
        }
        Intrinsic fail = (machine, site) -> {
            Pointer object = Pointer.read(machine.words, 0);
            String text = new ValueText(unit).string(Pointer.read(machine.words, RegisterKind.POINTER.words()));
            if (type.isArithmetic() || type.isEnum() || type.isPointer())
                text = new ValueText(unit).argument(type.isPointer() ? type : type.reference(false), words(object), 0);
            Failure failure = Problem.UNCAUGHT.with(type, text.isEmpty() ? "" : ": " + text);
            if (unit.functions.exceptions.isRethrown(object))
                failure = failure.note(machine.blocks.origin(object.id()).location(), "it was first thrown here");
            failure = failure.note(
                    requireNonNull(machine.exceptions.live.get(object.id())).forbiddenBy,
                    "this function's specification does not list it");
            throw failure.at(site);
        };
        frame.code.invoke(fail, null, Location.NONE, 0, what(frame));
        frame.code.leave(Instruction.NONE);
        return frame.code.body;
    }

    /** The object as an argument: a pointer by its value, and anything else by reference. */
    private long[] words(Pointer object) {
        long[] words = new long[RegisterKind.POINTER.words()];
        boolean holdsAddress = Shapes.kind(type) == RegisterKind.POINTER;
        if (holdsAddress) unit.machine.memory.readPointer(object.address()).write(words, 0);
        else if (type.isPointer()) words[0] = unit.machine.memory.read64(object.address());
        else object.write(words, 0);
        return words;
    }

    /** The result of {@code what()} for a {@code std::exception}, and otherwise null. */
    private int what(Frame frame) {
        Function what = type.isClass() ? findWhat(type.asClass()) : null;
        int offset = what == null ? NO_MATCH : match(what.parent().type());
        if (offset == NO_MATCH || !unit.functions.isCallable(requireNonNull(what)))
            return frame.code.zero(RegisterKind.POINTER);
        int self = frame.conversions.upcast(0, offset, what.parent().type(), Location.NONE);
        return frame.code.compute(
                new Operation.Call(unit.functions.of(what)), RegisterKind.POINTER, Location.NONE, self);
    }

    private static @Nullable Function findWhat(ClassEntity entity) {
        for (Function function : entity.virtualFunctions()) {
            if (!function.name().equals("what")) continue;
            if (entity.isStd("exception")) return function;
            for (Function overridden : function.overridden()) {
                if (overridden.parent().isStd("exception")) return function;
            }
        }
        for (ClassEntity.Base base : entity.bases()) {
            Function inherited = findWhat(base.entity());
            if (inherited != null) return inherited;
        }
        return null;
    }
}
