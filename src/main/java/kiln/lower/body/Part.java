package kiln.lower.body;

import kiln.ir.Instruction;
import kiln.ir.RegisterKind;
import kiln.lower.Unit;
import kiln.lower.data.Shapes;
import kiln.machine.Problem;
import kiln.model.tree.Expression;
import kiln.options.Standard;
import kiln.source.Location;

/** One of the mutually recursive parts that lower a body. */
public abstract class Part {
    public final Frame frame;
    public final Unit unit;
    public final Shapes shapes;
    public final Builder code;
    public final Scopes scopes;

    public Part(Frame frame) {
        this.frame = frame;
        unit = frame.unit;
        shapes = unit.shapes;
        code = frame.code;
        scopes = frame.scopes;
    }

    public final boolean isProgram() {
        return unit.machine.isProgram();
    }

    /** Ends the evaluation here, since a constant expression may never do this. To a program it is unsupported. */
    public final void forbid(String what, Location location) {
        code.fail(Problem.FORBIDDEN.with(what), location);
    }

    /** Ends the evaluation here if the construct is newer than the language, outside the library. */
    final void require(Standard standard, String what, Location location) {
        if (isProgram() || unit.options.atLeast(standard) || unit.isLibrary(location)) return;
        code.fail(Problem.TOO_NEW.with(what, standard.name().substring("CXX".length())), location);
    }

    /** A register that stands for an expression's result in code that cannot be reached. */
    public final int placeholder(Expression expression) {
        if (expression.type().isVoid()) return Instruction.NONE;
        return code.body.newRegister(resultKind(expression));
    }

    /** The register that holds a scalar prvalue, or the address of a glvalue. */
    public static RegisterKind resultKind(Expression expression) {
        if (expression.isPrvalue()) return Shapes.kind(expression.type());
        return expression.type().isFunction() ? RegisterKind.INTEGER : RegisterKind.POINTER;
    }
}
