package kiln.optimise;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import kiln.ir.Block;
import kiln.ir.Body;
import kiln.ir.Instruction;
import kiln.ir.Operation;
import kiln.ir.RegisterKind;
import kiln.machine.Shape;
import org.jspecify.annotations.Nullable;

/** Builds the graph of a lowered body, or of one of its loops. */
final class Importer {
    /** The block that one of the graph's comes from. With {@code exits}, it only resumes the interpreter there. */
    private record Source(Block block, boolean exits) {}

    private final Body body;
    private final Block start;
    private final @Nullable Region region;
    private final int[] frameOffsets;
    private final double[] runs;
    private final Graph graph = new Graph();
    private final BasicBlock entry = graph.newBlock(1);
    private final @Nullable BasicBlock[] imported;
    private final Variables.@Nullable Variable[] registers;
    private final List<Source> sources = new ArrayList<>();
    private final List<BasicBlock> sourced = new ArrayList<>();

    private Importer(Body body, Block start, @Nullable Region region) {
        this.body = body;
        this.start = start;
        this.region = region;
        frameOffsets = region == null ? body.frameOffsets() : region.facts.frameOffsets;
        runs = Frequencies.of(body);
        imported = new BasicBlock[body.blocks().size()];
        registers = new Variables.Variable[body.registerCount()];
    }

    static Graph function(Body body) {
        Importer importer = new Importer(body, body.blocks().getFirst(), null);
        importer.entry.jump(importer.connect(importer.start));
        return importer.fill();
    }

    static Graph loop(BodyFacts facts, SourceLoop loop) {
        Importer importer = new Importer(facts.body, loop.header(), new Region(facts, loop));
        BasicBlock poll = importer.graph.newBlock(1);
        importer.entry.jump(poll);
        importer.imported[loop.header().number()] = poll;
        BasicBlock header = importer.newBlock(loop.header(), false);
        Node stale = poll.add(new Node(Opcode.IS_STALE, RegisterKind.INTEGER));
        poll.end(new Node(Opcode.BRANCH, null, stale), importer.newBlock(loop.header(), true), header);
        importer.connectSuccessors(loop.header(), header);
        return importer.fill();
    }

    private BasicBlock newBlock(Block source, boolean exits) {
        BasicBlock block = graph.newBlock(exits ? 0 : runs[source.number()] / Math.max(runs[start.number()], 1));
        sources.add(new Source(source, exits));
        sourced.add(block);
        return block;
    }

    private BasicBlock connect(Block source) {
        BasicBlock block = imported[source.number()];
        if (block != null) return block;
        boolean exits = region != null && !region.contains(source);
        block = newBlock(source, exits);
        imported[source.number()] = block;
        if (!exits) connectSuccessors(source, block);
        return block;
    }

    private void connectSuccessors(Block source, BasicBlock block) {
        for (Block successor : source.successors()) block.link(connect(successor));
    }

    private Graph fill() {
        graph.order();
        @Nullable Source[] byNumber = new Source[graph.blocks.size()];
        for (int i = 0; i < sources.size(); i++) byNumber[sourced.get(i).number] = sources.get(i);
        Variables variables = new Variables(graph);
        for (BasicBlock block : graph.blocks) {
            Source source = byNumber[block.number];
            if (source == null) continue;
            if (source.exits()) exit(source.block(), block, variables);
            else translate(source.block(), block, variables);
        }
        variables.finish();
        return graph;
    }

    private void translate(Block source, BasicBlock block, Variables variables) {
        for (Instruction instruction : source.instructions()) {
            Node[] inputs = instruction.operandCount() == 0 ? Node.NO_INPUTS : new Node[instruction.operandCount()];
            for (int i = 0; i < inputs.length; i++) inputs[i] = variables.read(register(instruction.operand(i)), block);
            int result = instruction.result();
            RegisterKind kind = result == Instruction.NONE ? null : body.kind(result);
            Node value = instruction.operation() instanceof Operation.Move
                    ? inputs[0]
                    : kind == null ? null : Instructions.constant(instruction, kind);
            if (value == null) {
                value = Instructions.node(instruction.operation(), kind, inputs, source);
                value.position = new Position(instruction.site(), null);
                if (value.detail instanceof CallSite) graph.depth = 1;
                if (instruction.operation() instanceof Operation.Terminator) block.end(value);
                else block.add(value);
            }
            if (kind != null) variables.write(register(result), block, value);
        }
    }

    private void exit(Block target, BasicBlock block, Variables variables) {
        List<Integer> live = Objects.requireNonNull(region).handedBackAt(target);
        Node[] inputs = new Node[live.size()];
        int[] offsets = new int[inputs.length];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = variables.read(register(live.get(i)), block);
            offsets[i] = frameOffsets[live.get(i)];
        }
        block.end(new Node(Opcode.EXIT, null, inputs).with(offsets));
        block.terminator.offset = target.number();
    }

    private Variables.Variable register(int number) {
        Variables.Variable variable = registers[number];
        if (variable == null) {
            variable = new Register(number);
            registers[number] = variable;
        }
        return variable;
    }

    /** A register, which starts as an argument or, for a loop, as whatever the interpreter's frame holds. */
    private final class Register extends Variables.Variable {
        private final int number;

        Register(int number) {
            super(body.kind(number));
            this.number = number;
        }

        @Override
        Node initial() {
            Node constant = region == null ? null : region.facts.constants[number];
            if (constant != null) return constant;
            if (region == null && number >= body.parameterCount()) return super.initial();
            Node parameter = entry.add(new Node(Opcode.PARAMETER, kind, Node.NO_INPUTS));
            parameter.offset = frameOffsets[number];
            parameter.bits = number;
            if (body.pointee(number) instanceof Shape shape) parameter.with(shape);
            return parameter;
        }
    }
}
