@echo off
rem Finds Python for launcher.py, which installs Parlour into .venv when that is needed.
rem   double-click, or .\run.bat [ARGUMENTS]   runs Parlour
rem   .\run.bat test [ARGUMENTS]               runs the tests
setlocal
set "PARLOUR_LAUNCHER=.\run.bat"
set "status=2"
rem A shortcut may start anywhere, and .env and the database are looked for in the working folder.
if "%~1"=="" cd /d "%~dp0"
if not exist "%~dp0launcher.py" (
  echo Parlour's other files are missing. Right-click the ZIP, choose Extract All, and use run.bat in the new folder.
  goto end
)

set "found="
call :try "%~dp0.venv\Scripts\python.exe"
if defined PYTHON call :try "%PYTHON%"
call :try py -3
call :try python
if not defined found (
  echo Parlour needs Python 3.11 or newer. Get it from https://www.python.org/downloads/ and try again.
  goto end
)
%found% "%~dp0launcher.py" %*
set "status=%errorlevel%"

:end
rem After a double-click, the window would close before the message could be read.
if "%~1"=="" if not "%status%"=="0" pause
exit /b %status%

:try
if defined found exit /b
rem tomllib came with Python 3.11.
%* -c "import tomllib" >nul 2>nul
if "%errorlevel%"=="0" set found=%*
exit /b
