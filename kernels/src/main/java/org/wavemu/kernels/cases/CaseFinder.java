package org.wavemu.kernels.cases;

import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.wavemu.kernels.io.InputFiles;

/** Collects case files from directories, through links. */
final class CaseFinder extends SimpleFileVisitor<Path> {
  private final Map<Path, Path> found = new TreeMap<>();

  static List<Path> find(List<Path> paths) {
    var finder = new CaseFinder();
    for (Path path : paths) {
      try {
        if (Files.isDirectory(path)) {
          Files.walkFileTree(path, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, finder);
        } else {
          InputFiles.size(path);
          finder.add(path);
        }
      } catch (IOException e) {
        throw InputFiles.failure(path, e);
      }
    }
    return List.copyOf(finder.found.values());
  }

  @Override
  public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
    if (file.toString().toLowerCase(Locale.ROOT).endsWith(Case.SUFFIX)) {
      add(file);
    }
    return FileVisitResult.CONTINUE;
  }

  /** What cannot be listed may hold cases, so it counts as one, which then fails to be read. */
  @Override
  public FileVisitResult visitFileFailed(Path file, IOException cause) {
    if (!(cause instanceof FileSystemLoopException)) {
      add(file);
    }
    return FileVisitResult.CONTINUE;
  }

  private void add(Path file) {
    found.putIfAbsent(file.toAbsolutePath().normalize(), file);
  }
}
