package reviewfix;

import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.api.JavacTaskImpl;
import com.sun.tools.javac.api.JavacTool;
import com.sun.tools.javac.code.Types;
import com.sun.tools.javac.main.JavaCompiler;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.ListBuffer;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** One run of javac, up to the analysis of flow. It writes nothing. */
final class Compilation implements TaskListener, AutoCloseable {
    private static final JavacTool TOOL = JavacTool.create();

    final SourceSet set;
    final Focus focus;
    final ProjectFiles files;
    final JavacTaskImpl task;
    final Context context;
    final DocTrees trees;
    final Types types;
    final Lombok lombok;

    Compilation(Wire wire, SourceSet set, Focus focus) throws IOException {
        this.set = set;
        this.focus = focus;
        files = new ProjectFiles(TOOL, wire, set, focus);
        List<JavaFileObject> inputs = new ArrayList<>();
        for (String path : focus.files.keySet()) {
            inputs.add(files.file(path));
        }
        if (inputs.isEmpty()) {
            inputs.add(files.file("")); // javac does not start without a file.
        }
        task = (JavacTaskImpl) TOOL.getTask(Writer.nullWriter(), files, this::report, set.options(), null, inputs);
        task.setLocale(Locale.ROOT);
        task.addTaskListener(this);
        context = task.getContext();
        trees = DocTrees.instance(task);
        types = Types.instance(context);
        lombok = new Lombok(context, set.lombokConfig);
    }

    /** Analyzes the files in focus. Of the files that they need, only the declarations are looked at. */
    Compilation analyze() throws IOException {
        List<Element> declared = new ArrayList<>();
        task.enter().forEach(declared::add);
        task.analyze(declared);
        return this;
    }

    /** Analyzes further files, and reports whether it could. It cannot if javac does not find one by the name of its class. */
    boolean analyzeMore(Focus more) throws IOException {
        List<Element> declared = new ArrayList<>();
        for (String path : more.files.keySet()) {
            task.getElements().getTypeElement(more.classes.get(path));
            JCCompilationUnit unit = files.read(path).unit;
            if (unit == null) {
                return false;
            }
            for (JCTree declaration : unit.defs) {
                if (declaration instanceof JCClassDecl && ((JCClassDecl) declaration).sym != null) {
                    declared.add(((JCClassDecl) declaration).sym);
                }
            }
        }
        task.analyze(declared);
        return true;
    }

    private void report(Diagnostic<? extends JavaFileObject> diagnostic) {
        Source source = files.sourceOf(diagnostic.getSource());
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR && source != null && focus.keeps(source.path)) {
            source.errors.add(diagnostic);
            source.parses &= source.unit != null;
        }
    }

    @Override
    public void finished(TaskEvent event) {
        Source source = event.getKind() == TaskEvent.Kind.PARSE ? files.sourceOf(event.getSourceFile()) : null;
        if (source != null) {
            source.unit = (JCCompilationUnit) event.getCompilationUnit();
            source.positions = trees.getSourcePositions();
            lombok.expand(source);
            if (focus.keeps(source.path)) {
                dropBodies(source, source.unit.defs);
            } else {
                dropUnusedImports(source);
            }
        }
    }

    /** javac would read each imported class, and all that it imports in turn, although only the bodies needed them. */
    private static void dropUnusedImports(Source source) {
        ListBuffer<JCTree> kept = new ListBuffer<>();
        for (JCTree declaration : source.unit.defs) {
            Tree imported = declaration instanceof ImportTree ? ((ImportTree) declaration).getQualifiedIdentifier() : null;
            String name = imported instanceof MemberSelectTree ? ((MemberSelectTree) imported).getIdentifier().toString() : "*";
            int end = source.end(declaration);
            if (name.equals("*") || source.text.indexOf(name, end) >= 0) {
                kept.add(declaration);
            }
        }
        source.unit.defs = kept.toList();
    }

    private void dropBodies(Source source, List<JCTree> members) {
        for (JCTree member : members) {
            if (member instanceof JCClassDecl) {
                dropBodies(source, ((JCClassDecl) member).defs);
            } else if (member instanceof JCMethodDecl) {
                JCMethodDecl method = (JCMethodDecl) member;
                if (method.body != null && source.end(method) >= 0 && !focus.needs(source, method)) {
                    method.body.stats = new ListBuffer<JCStatement>().toList();
                    source.dropped.add(method.body);
                }
            }
        }
    }

    @Override
    public void close() {
        JavaCompiler.instance(context).close();
    }
}
