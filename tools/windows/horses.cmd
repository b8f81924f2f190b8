@"%LOCALAPPDATA%\Programs\Horses\program\python.exe" -c "from horses.cli import main; main(prog_name='horses')" %*
