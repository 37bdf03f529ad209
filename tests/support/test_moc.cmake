# cmake -DMOC=… -DSOURCE=… -DOUTPUT=… -P test_moc.cmake
# Qt 6.4's moc misreads raw strings, which the tests are full of, so it gets only an outline of the class.
file(READ ${SOURCE} text)
string(REGEX MATCH "\nclass ([A-Za-z]+Test) " found "${text}")
set(outline "class ${CMAKE_MATCH_1} : public QObject {\nQ_OBJECT\nprivate Q_SLOTS:")
string(FIND "${text}" "private Q_SLOTS:" start)
string(SUBSTRING "${text}" ${start} -1 text)
string(REGEX MATCHALL "\n    void [A-Za-z0-9_]+\\(\\)" functions "${text}")
file(WRITE ${OUTPUT}.h "${outline}${functions};\n};\n")
execute_process(COMMAND ${MOC} -i ${OUTPUT}.h -o ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
