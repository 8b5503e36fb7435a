package kiln.lower.intrinsic;

import java.util.List;
import kiln.machine.Machine;
import kiln.machine.Pointer;
import kiln.machine.Problem;
import kiln.machine.Shape;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;

/** [expr.call] The arguments that a call passes for an ellipsis. They lie in a temporary, to which one last parameter points. */
public record VariadicArguments(Layout layout, Pointer object, int next) {
    /** The temporary's name, from which its contents are known. */
    public record Layout(List<Expression> arguments, List<Shape.Member> members) {
        @Override
        public String toString() {
            return "the variable arguments";
        }
    }

    public static VariadicArguments of(Machine machine, Pointer object, int site) {
        if (!machine.blocks.isLive(object.id()))
            throw Problem.ARGUMENT_LIST.at(site, "after its function has returned");
        if (!(machine.blocks.origin(object.id()).name() instanceof Layout layout))
            throw Problem.ARGUMENT_LIST.at(site, "before va_start");
        return new VariadicArguments(layout, object, 0);
    }

    public int count() {
        return layout.arguments.size();
    }

    /** The type after the default promotions. */
    public Type type(int index) {
        return layout.arguments.get(index).type().unqualified();
    }

    public Location location(int index) {
        return layout.arguments.get(index).location();
    }

    public Pointer address(int index) {
        return object.member(layout.members.get(index));
    }
}
