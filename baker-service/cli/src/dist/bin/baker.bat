@echo off
rem Runs Cloud Baker on the Java in JAVA_HOME, or else on the PATH. JAVA_OPTS goes to the JVM.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
for %%H in ("%~dp0..") do set "BAKER_HOME=%%~fH"
"%JAVA%" -XX:MaxRAMPercentage=50 -Djava.awt.headless=true -Dsun.misc.unsafe.memory.access=allow %JAVA_OPTS% "-Dbaker.home=%BAKER_HOME%" -jar "%BAKER_HOME%\lib\baker.jar" %*
exit /b %ERRORLEVEL%
