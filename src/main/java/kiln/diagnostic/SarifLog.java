package kiln.diagnostic;

import com.google.gson.GsonBuilder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import kiln.options.Version;
import kiln.source.Location;
import kiln.source.Place;
import kiln.source.Position;
import kiln.source.SourceFile;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** Collects reports as a SARIF 2.1.0 log, which editors and code-scanning services read. */
public final class SarifLog {
    // The records mirror the format's objects. Null members are left out.
    record Log(String version, List<Run> runs) {}

    record Run(Tool tool, List<Result> results) {}

    record Tool(Driver driver) {}

    record Driver(String name, String version) {}

    record Result(
            @Nullable String ruleId,
            String level,
            Text message,
            List<Spot> locations,
            List<Spot> relatedLocations,
            @Nullable Properties properties) {}

    record Properties(String standard) {}

    record Text(String text) {}

    record Spot(
            @Nullable Integer id,
            @Nullable Physical physicalLocation,
            @Nullable Text message) {}

    record Physical(Artifact artifactLocation, Region region) {}

    record Artifact(String uri) {}

    record Region(int startLine, int startColumn) {}

    private final List<Result> results = new ArrayList<>();

    public void add(Severity severity, Report report, Tokens tokens) {
        Diagnostic diagnostic = report.diagnostic();
        Location lead = DiagnosticPrinter.leadingLocation(report, tokens);
        List<Note> notes = new ArrayList<>();
        if (!lead.equals(report.location())) notes.add(new Note(report.location(), "it happens here"));
        notes.addAll(report.context());
        notes.addAll(diagnostic.notes());
        List<Spot> related = new ArrayList<>();
        for (Note note : notes) {
            related.add(new Spot(related.size(), physical(note.location(), tokens), new Text(note.message())));
        }
        results.add(new Result(
                diagnostic.kind().label(),
                severity.label(),
                new Text(diagnostic.message()),
                spots(lead, tokens),
                related,
                diagnostic.rule().isEmpty() ? null : new Properties(diagnostic.rule())));
    }

    public void add(Severity severity, Location location, String message, Tokens tokens) {
        results.add(new Result(null, severity.label(), new Text(message), spots(location, tokens), List.of(), null));
    }

    private static List<Spot> spots(Location location, Tokens tokens) {
        return location.isKnown() ? List.of(new Spot(null, physical(location, tokens), null)) : List.of();
    }

    private static @Nullable Physical physical(Location location, Tokens tokens) {
        if (!location.isKnown()) return null;
        Place place = tokens.visiblePlace(location);
        Position position = place.position();
        SourceFile file = place.inclusion().file();
        // The format counts UTF-16 code units where compilers count bytes.
        int column = file.text(file.lineStart(place.offset()), place.offset()).length() + 1;
        String uri = URLEncoder.encode(position.file(), StandardCharsets.UTF_8)
                .replace("+", "%20")
                .replace("%2F", "/");
        return new Physical(
                new Artifact(uri.startsWith("/") ? "file://" + uri : uri), new Region(position.line(), column));
    }

    public String toJson() {
        var run = new Run(new Tool(new Driver("Kiln", Version.NUMBER)), results);
        return new GsonBuilder()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .create()
                .toJson(new Log("2.1.0", List.of(run)));
    }
}
