package kiln.lower;

import kiln.ir.Program;
import kiln.lower.data.ConstantReader;
import kiln.lower.data.ConstantWriter;
import kiln.lower.data.Globals;
import kiln.lower.data.MemberPointers;
import kiln.lower.data.ProgramShapes;
import kiln.lower.data.Reflections;
import kiln.lower.data.Shapes;
import kiln.lower.data.Statics;
import kiln.lower.data.VirtualTables;
import kiln.lower.data.Volatiles;
import kiln.machine.Machine;
import kiln.machine.Policy;
import kiln.model.ConstantEvaluator;
import kiln.model.Definitions;
import kiln.model.LinkedProgram;
import kiln.model.entity.Function;
import kiln.model.type.Type;
import kiln.options.LanguageOptions;
import kiln.options.Limits;
import kiln.source.Location;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** What all lowered code of one translation unit shares. */
public final class Unit {
    /** As many calls of the smallest kind as fit the usual stack of 8 MiB. */
    private static final int DEEPEST_CALL = 1 << 19;

    public final Machine machine;
    public final Program program = new Program();
    public final Shapes shapes;
    public final Statics statics;
    public final ConstantReader reader;
    public final ConstantWriter writer;
    public final Functions functions;
    public final MemberPointers memberPointers;

    /** Without one, traces show nothing. */
    public @Nullable Tracer tracer;

    /** Whether code gets {@link Mark}s. A debugger sets it before anything is lowered. */
    public boolean isMarked;

    public final Reflections reflections = new Reflections();
    public final Volatiles volatiles = new Volatiles();
    public final Definitions definitions;
    public final LanguageOptions options;
    public final VirtualTables virtualTables;
    public final Tokens tokens;

    /** Null for constant evaluation. */
    public final @Nullable LinkedProgram linked;

    /** For constant evaluation. */
    public Unit(Definitions definitions, ConstantEvaluator evaluator, Tokens tokens, LanguageOptions options) {
        this(definitions, evaluator, tokens, options, null, _ -> null);
    }

    /** For running a program, all of whose translation units it stands for. */
    public static Unit ofProgram(LinkedProgram program, Tokens tokens, LanguageOptions options, Externals externals) {
        var limits = new Limits(
                Long.MAX_VALUE,
                DEEPEST_CALL,
                options.limits().templateDepth(),
                options.limits().memoryBytes());
        return new Unit(program, program, tokens, options.forProgram().withLimits(limits), program, externals);
    }

    private Unit(
            Definitions definitions,
            ConstantEvaluator evaluator,
            Tokens tokens,
            LanguageOptions options,
            @Nullable LinkedProgram linked,
            Externals externals) {
        this.linked = linked;
        this.definitions = definitions;
        this.tokens = tokens;
        this.options = options;
        machine = new Machine(options.limits(), linked == null ? Policy.CONSTANT : Policy.PROGRAM);
        machine.sites.setC(this::isC);
        shapes = linked == null ? new Shapes() : new ProgramShapes(linked);
        machine.sites.setLibrary(tokens::isInSystemHeader);
        statics = linked == null ? new Statics(this, evaluator) : new Globals(this, linked, evaluator);
        reader = new ConstantReader(this);
        writer = new ConstantWriter(this);
        functions = new Functions(this, externals);
        memberPointers = new MemberPointers(this);
        virtualTables = new VirtualTables(this);
    }

    /** The standard library relies on what compilers let through, so some rules are relaxed in system headers. */
    public boolean isLibrary(Location location) {
        return location.isKnown() && tokens.isInSystemHeader(location);
    }

    public boolean isC(Location location) {
        return linked != null && location.isKnown() && linked.isC(location);
    }

    /** The destructor that objects of a type, or its innermost elements, need. */
    public @Nullable Function destructorOf(Type type) {
        Type element = type.innermostElement();
        return element.isClass() ? definitions.destructor(element.asClass()) : null;
    }
}
