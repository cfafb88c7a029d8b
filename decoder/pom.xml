<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.wavemu</groupId>
    <artifactId>wavemu</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>wavemu-decoder</artifactId>
  <description>Targets, encodings, the disassembler and the assembler.</description>

  <build>
    <plugins>
      <!-- Shares org.wavemu.testing with the tests of the other modules. -->
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <skip>false</skip>
              <includes>
                <include>org/wavemu/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
