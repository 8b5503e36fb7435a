package kiln;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Keeps the dependencies between packages pointing one way. */
class ArchitectureTest {
    private static final List<String> FRONT_END = List.of("parse", "semantics");
    private static final List<String> BACK_END =
            List.of("ir", "machine", "interpret", "lower", "vector", "optimise", "jit", "evaluate");

    /** A package may use those of its own stage and of earlier ones. */
    private static final List<List<String>> STAGES = List.of(
            List.of("numeric"),
            List.of("options", "source", "diagnostic"),
            List.of("host", "preprocess"),
            List.of("syntax"),
            List.of("model"),
            FRONT_END,
            BACK_END,
            List.of("link", "hosted"),
            List.of("travel", "present", "cache", "profile"),
            List.of("bake", "debug"),
            List.of("backport"),
            List.of("cli"),
            List.of("resident"));

    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("kiln");

    @Test
    void everyPackageBelongsToAStage() {
        classes().should().resideInAnyPackage(packages(STAGES)).check(CLASSES);
    }

    @Test
    void noStageUsesALaterOne() {
        for (int stage = 1; stage < STAGES.size(); stage++) {
            forbid(STAGES.subList(0, stage), STAGES.get(stage));
        }
    }

    @Test
    void theBackEndKnowsTheFrontEndOnlyThroughTheModel() {
        forbid(List.of(BACK_END), FRONT_END);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("kiln.(*)..").should().beFreeOfCycles().check(CLASSES);
    }

    /** See {@code Lanes.store}. The fault depends on when HotSpot compiles, so no test of values would show it reliably. */
    @Test
    void nothingIsCopiedFromSegmentToSegment() {
        noClasses()
                .should()
                .callMethod(
                        MemorySegment.class,
                        "copy",
                        MemorySegment.class,
                        long.class,
                        MemorySegment.class,
                        long.class,
                        long.class)
                .check(CLASSES);
    }

    private static void forbid(List<List<String>> users, List<String> used) {
        noClasses()
                .that()
                .resideInAnyPackage(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(List.of(used)))
                .allowEmptyShould(true)
                .check(CLASSES);
    }

    private static String[] packages(List<List<String>> stages) {
        return stages.stream()
                .flatMap(List::stream)
                .map(name -> "kiln." + name + "..")
                .toArray(String[]::new);
    }
}
