package kiln.model;

import java.util.List;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.type.FunctionType;
import kiln.source.Location;

/** [basic.link] The translation units of a program, as one set of definitions. */
public interface LinkedProgram extends Definitions, ConstantEvaluator {
    Function mainFunction();

    /** Whether a token belongs to a unit that is written in C. */
    boolean isC(Location location);

    /** The definition in a unit that is linked already, or else the declaration. Unlike {@link #definition}, it analyses nothing. */
    Function linkedDefinition(Function function);

    /** Whether the user's own code names the function. */
    boolean usesCFunction(String name);

    /** A declaration of a function with C linkage, for a builtin that only calls it. */
    Function cFunction(String name, FunctionType type);

    /**
     * [basic.start.dynamic] The variables outside functions, in the order of their initialisation. Constexpr ones are left out, and
     * so are those of the library that nothing has needed yet.
     */
    List<Variable> staticVariables();

    /** Those variables and the functions with GNU's {@code constructor} attribute, in the order of their turns. */
    List<Entity> startUp();

    /** The functions with GNU's {@code destructor} attribute, in the order of their calls. */
    List<Function> destructors();
}
