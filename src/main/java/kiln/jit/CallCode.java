package kiln.jit;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.BitOperation;
import kiln.ir.Body;
import kiln.ir.Function;
import kiln.ir.Intrinsic;
import kiln.ir.MathCall;
import kiln.ir.PointerPart;
import kiln.ir.RegisterKind;
import kiln.ir.WideInteger;
import kiln.machine.CallTrail;
import kiln.machine.Relation;
import kiln.machine.Site;
import kiln.machine.Sites;
import kiln.numeric.DoubleMath;
import kiln.numeric.FloatFormat;
import kiln.numeric.FloatMath;
import kiln.optimise.CallSite;
import kiln.optimise.Node;
import org.jspecify.annotations.Nullable;

/** Generates calls of functions and intrinsics. */
final class CallCode {
    private final Draft draft;
    private final Members members;
    private final WideCode wide;

    CallCode(Draft draft) {
        this.draft = draft;
        members = draft.members;
        wide = new WideCode(draft);
    }

    /** Whether a call is one that makes its unit stale by running often. */
    static boolean isUnseen(Node node) {
        return node.detail instanceof CallSite call && call.state() == CallSite.State.UNSEEN;
    }

    void call(Node node) {
        CallSite call = node.callSite();
        Function callee = call.callee();
        draft.publishFuel();
        Expression site = draft.site(node);
        Expression entry;
        if (callee == null) {
            entry = draft.call(members.callOn(draft.unit, "indirectEntry", draft.number(node.input(0)), site));
        } else if (isUnseen(node)) {
            entry = draft.call(members.callOn(draft.unit, "unseenEntry", members.object(call), site));
        } else if (callee.loweredBody() == null) {
            entry = draft.call(
                    members.callOn(draft.unit, "indirectEntry", Expression.of((long) callee.number()), site));
        } else {
            entry = members.get(draft.unit.link(callee), "entry");
        }
        List<Expression> words = arguments(node, callee == null ? 1 : 0);
        Expression[] arguments = new Expression[Entry.REGISTER_WORDS + 1];
        arguments[0] = entry;
        for (int i = 0; i < Entry.REGISTER_WORDS; i++)
            arguments[i + 1] = i < words.size() ? words.get(i) : Expression.of(0L);
        for (int i = Entry.REGISTER_WORDS; i < words.size(); i++) draft.setWord(i, words.get(i));
        draft.perform(members.set(draft.machine, "headroom", draft.headroom.plus(-1 - node.position.depth())));
        CallTrail trail = draft.machine.trail;
        if (trail != null)
            draft.perform(
                    members.callOn(trail, "note", draft.headroom, Expression.of(1 + node.position.depth()), site));
        Site userCall = userCall(node);
        Expression outerCall = draft.define(members.get(draft.machine.blocks, "userCall"));
        if (userCall != null) setUserCall(Expression.of(userCall.number()));
        draft.assign(draft.callSite, site);
        Expression result = draft.call(members.call(Entry.class, "call", arguments));
        if (userCall != null) setUserCall(outerCall);
        draft.assign(draft.callSite, Expression.of(0));
        if (trail != null) draft.perform(members.set(draft.machine, "headroom", draft.headroom));
        draft.fetchFuel();
        receive(node, result);
    }

    /** The innermost call in the user's own code that leads into a library, which notes on freed memory point to. */
    private @Nullable Site userCall(Node call) {
        Sites sites = draft.machine.sites;
        Function callee = call.callSite().callee();
        Body body = callee == null ? null : callee.loweredBody();
        if (body != null && !sites.isLibrary(body.entrySite())) return null;
        Site site = call.position.newSite(sites);
        while (site != null && sites.isLibrary(site)) site = site.caller();
        return site;
    }

    private void setUserCall(Expression site) {
        draft.perform(members.set(draft.machine.blocks, "userCall", site));
    }

    void invoke(Node node) {
        Intrinsic intrinsic = node.intrinsic();
        if (intrinsic instanceof PointerPart part) {
            draft.bind(node, draft.share(draft.pointer(node.input(0)).part(part).toLong()));
            return;
        }
        if (intrinsic instanceof WideInteger operation) {
            for (int i = 0; i < node.inputCount(); i++) {
                if (node.input(i).kind == RegisterKind.INTEGER) draft.shared(node.input(i));
            }
            wide.generate(node, operation, generalCall(node).toArray(new Statement[0]));
            return;
        }
        if (intrinsic instanceof MathCall math && hasEntryPoint(math)) {
            callMath(node, math);
            return;
        }
        if (intrinsic instanceof BitOperation operation && BitCode.handles(operation)) {
            for (int i = 0; i < node.inputCount(); i++) draft.shared(node.input(i));
            new BitCode(draft).generate(node, operation, generalCall(node));
            return;
        }
        if (!intrinsic.onlyReads()) draft.publishFuel();
        List<Expression> words = arguments(node, 0);
        for (int i = 0; i < words.size(); i++) draft.setWord(i, words.get(i));
        draft.call(apply(node));
        if (!intrinsic.onlyReads()) draft.fetchFuel();
        receive(node, draft.word(0));
    }

    private static boolean hasEntryPoint(MathCall math) {
        FloatFormat format = math.variant().format();
        return math.output() == MathCall.Output.VALUE
                && math.variant().function().hasEntryPoint()
                && (format == FloatFormat.BINARY64 || format == FloatFormat.BINARY32);
    }

    /** An entry point gives a NaN for every case that needs the general code. */
    private void callMath(Node node, MathCall math) {
        Expression[] operands = new Expression[node.inputCount()];
        for (int i = 0; i < operands.length; i++) operands[i] = draft.shared(node.input(i));
        Class<?> owner = node.kind == RegisterKind.FLOAT ? FloatMath.class : DoubleMath.class;
        Expression.Local result = draft.define(
                members.library(owner, math.variant().function().cName(), Draft.typeOf(node.valueKind()), operands));
        List<Statement> general = generalCall(node);
        general.add(new Statement(Statement.Kind.PERFORM, result, draft.fromBits(node.valueKind(), draft.word(0))));
        draft.recoverIf(List.of(Condition.of(result, Relation.NOT_EQUAL, result)), general.toArray(new Statement[0]));
        draft.bind(node, result);
    }

    /** The statements that call a pure intrinsic from a slow path. */
    private List<Statement> generalCall(Node node) {
        List<Statement> general = new ArrayList<>();
        for (Expression word : arguments(node, 0))
            general.add(new Statement(Statement.Kind.PERFORM, null, draft.wordStore(general.size(), word)));
        general.add(Statement.call(apply(node)));
        return general;
    }

    private Expression apply(Node node) {
        Expression receiver = members.object(node.intrinsic(), Intrinsic.class);
        return members.call(Intrinsic.class, "apply", receiver, members.object(draft.machine), draft.site(node));
    }

    private List<Expression> arguments(Node node, int first) {
        List<Expression> words = new ArrayList<>();
        for (int i = first; i < node.inputCount(); i++) words.addAll(draft.words(node.input(i)));
        return words;
    }

    private void receive(Node node, Expression first) {
        if (node.kind != null) draft.bindWords(node, List.of(first, draft.word(1), draft.word(2)));
    }
}
