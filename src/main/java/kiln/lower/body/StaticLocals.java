package kiln.lower.body;

import static java.util.Objects.requireNonNull;

import kiln.lower.data.Globals;
import kiln.machine.Relation;
import kiln.machine.Scalar;
import kiln.machine.program.Exits;
import kiln.model.entity.Variable;
import kiln.model.tree.Temporary;
import kiln.model.type.BuiltinType;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.Fundamental;

/** [stmt.dcl] Lowers the declarations of a program's local variables with static or thread storage. */
public final class StaticLocals extends Part {
    private static final int UNTOUCHED = 0;
    private static final int DONE = 1;

    StaticLocals(Frame frame) {
        super(frame);
    }

    void declare(Variable declared, Location location) {
        if (!declared.belongsToFunction() || unit.isC(location)) return;
        Globals globals = (Globals) unit.statics;
        Variable variable = unit.definitions.resolve(declared);
        boolean needsCode = !globals.hasStaticValue(variable);
        boolean needsDestruction = globals.needsDestruction(variable);
        if (!needsCode && !needsDestruction) return;
        Type flag = BuiltinType.of(Fundamental.UNSIGNED_CHAR);
        Place guard = Place.trusted(code.address(globals.guard(variable)));
        int state = frame.accesses.load(guard, flag, location);
        code.when(code.compare(Relation.EQUAL, Scalar.I32, state, code.integer(UNTOUCHED)), () -> {
            if (needsCode) {
                scopes.enter();
                Place object = Place.trusted(code.address(globals.pointer(variable)));
                frame.initialisation.object(object, variable.type(), requireNonNull(globals.initialiserOf(declared)));
                scopes.leave(location);
            }
            if (needsDestruction) register(globals.destruction(variable), location);
            frame.accesses.assign(guard, flag, code.integer(DONE), location);
        });
    }

    /** Has a temporary destroyed with the static variable that extends its lifetime. */
    void extend(Temporary temporary) {
        if (unit.destructorOf(temporary.type()) == null) return;
        Globals globals = (Globals) unit.statics;
        register(
                globals.destruction(globals.pointer(temporary), temporary.type(), temporary.location(), false),
                temporary.location());
    }

    private void register(Exits.Handler handler, Location location) {
        code.invoke((machine, _) -> machine.programMemory().exits.add(handler), null, location);
    }
}
