package kiln.debug;

import kiln.diagnostic.Diagnostics;
import kiln.diagnostic.Report;
import kiln.model.problem.IllFormed;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.preprocess.NamedSource;
import kiln.preprocess.Preprocessor;
import kiln.semantics.Analysis;
import kiln.source.Location;
import kiln.source.SourceFile;
import kiln.source.Tokens;

/** Reads expressions that arrive after a translation unit has been analysed, with its macros and in any of its scopes. */
public record ExpressionReader(Preprocessor preprocessor, Analysis analysis, Tokens tokens, Diagnostics diagnostics) {
    /** An error is thrown as {@link IllFormed}, with no report if it has gone to the diagnostics. */
    public Expression read(String text, Scope scope, Location place, boolean isCondition) {
        int start = tokens.size();
        int errors = diagnostics.errorCount();
        preprocessor.append(new NamedSource("<expression>", SourceFile.of(text)), place);
        Expression expression =
                diagnostics.errorCount() > errors ? null : analysis.expression(start, scope, isCondition);
        if (expression == null || diagnostics.errorCount() > errors) throw IllFormed.alreadyReported();
        // A program's bit-field has no address.
        return expression instanceof Expression.Member member && member.field().isBitField()
                ? new Expression.Load(member, member.type().unqualified(), member.location())
                : expression;
    }

    /** Makes sure that the diagnostics have an error for one that {@link #read} or an evaluation threw. */
    public void report(IllFormed error) {
        if (error.report() instanceof Report report) diagnostics.error(report);
        else if (diagnostics.errorCount() == 0) throw error;
    }
}
