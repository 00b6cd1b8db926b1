<!-- Error Prone under Maven. With -P patch it also writes its fixes, for `reviewfix fix` to read: see docs/diffs.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>example</groupId>
  <artifactId>error-prone</artifactId>
  <version>1</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <errorprone.main/>
    <errorprone.test/>
  </properties>
  <build>
    <plugins>
      <plugin>
        <artifactId>maven-resources-plugin</artifactId>
        <version>3.3.1</version>
      </plugin>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <version>3.13.0</version>
        <configuration>
          <compilerArgs>
            <arg>-XDcompilePolicy=simple</arg>
            <arg>--should-stop=ifError=FLOW</arg>
            <arg>-Xplugin:ErrorProne ${errorprone.main}</arg>
          </compilerArgs>
          <annotationProcessorPaths>
            <path>
              <groupId>com.google.errorprone</groupId>
              <artifactId>error_prone_core</artifactId>
              <version>2.42.0</version>
            </path>
          </annotationProcessorPaths>
        </configuration>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <compilerArgs>
                <arg>-XDcompilePolicy=simple</arg>
                <arg>--should-stop=ifError=FLOW</arg>
                <arg>-Xplugin:ErrorProne ${errorprone.test}</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
  <profiles>
    <profile>
      <id>patch</id>
      <properties>
        <!-- Name the checks. With none, two of them may both edit a file's imports, and Error Prone then leaves that file out. -->
        <errorprone.checks>ArrayToString,DefaultCharset,MissingOverride,OperatorPrecedence,StringCaseLocaleUsage</errorprone.checks>
        <errorprone.patch>-XepAllErrorsAsWarnings -XepPatchChecks:${errorprone.checks} -XepPatchLocation:${project.build.directory}</errorprone.patch>
        <errorprone.main>${errorprone.patch}</errorprone.main>
        <!-- Each run of javac replaces the patch, so the tests get another folder. -->
        <errorprone.test>${errorprone.patch}/generated-test-sources</errorprone.test>
      </properties>
    </profile>
  </profiles>
</project>
