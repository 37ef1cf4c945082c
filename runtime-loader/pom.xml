<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.cloudbaker</groupId>
    <artifactId>cloud-baker</artifactId>
    <version>0.1.0</version>
    <relativePath>../pom.xml</relativePath>
  </parent>
  <artifactId>runtime-loader</artifactId>
  <description>The library that a game embeds.</description>

  <build>
    <plugins>
      <plugin><artifactId>maven-source-plugin</artifactId></plugin>
      <plugin><artifactId>maven-javadoc-plugin</artifactId></plugin>
    </plugins>
  </build>

  <dependencies>
    <dependency>
      <groupId>dev.cloudbaker</groupId>
      <artifactId>pack-format</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>dev.cloudbaker</groupId>
      <artifactId>test-support</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
