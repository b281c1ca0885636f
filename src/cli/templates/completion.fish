# fish completion for loopscope, from `loopscope --generate fish`.

@COMMANDS@
complete -c loopscope -a '@LESSONS@' -d Lesson
@OPTIONS@
