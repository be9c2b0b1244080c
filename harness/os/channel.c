#include "os/channel.h"

#include <fcntl.h>
#include <unistd.h>

#include "os/files.h"

bool channel_open(struct channel *channel, uv_loop_t *loop, bool relayed)
{
    int first[2] = {-1, -1}, second[2] = {-1, -1};
    bool opened = pipe2(first, O_CLOEXEC) == 0 && (!relayed || pipe2(second, O_CLOEXEC) == 0);
    *channel = (struct channel){
        .sender_end = first[1],
        .receiver_end = relayed ? second[0] : first[0],
        .relayed = relayed,
        .intake = watch_of(loop, relayed ? first[0] : -1),
        .outlet = watch_of(loop, second[1]),
    };
    return opened && (!relayed || fcntl(second[1], F_SETFL, O_NONBLOCK) == 0);
}

void channel_hand_over(struct channel *channel)
{
    if (channel->relayed) {
        close_once(&channel->sender_end);
        close_once(&channel->receiver_end);
        watch_for(&channel->intake, UV_READABLE);
    } else {
        channel->intake.fd = channel->receiver_end;
        channel->outlet.fd = channel->sender_end;
        channel->sender_end = channel->receiver_end = -1;
    }
}

struct span channel_pump(struct channel *channel)
{
    struct span bytes = {"", 0};
    if (channel->intake.ready)
        bytes = watch_read(&channel->intake);
    if (!channel->relayed)
        return bytes;
    buffer_add(&channel->pending, bytes);
    watch_write(&channel->outlet, &channel->pending);
    watch_for(&channel->intake, channel->pending.size > 0 ? 0 : UV_READABLE);
    if (channel->released && channel->intake.fd < 0 && channel->pending.size == 0)
        watch_close(&channel->outlet);
    return bytes;
}

void channel_release(struct channel *channel)
{
    channel->released = true;
    if (!channel->relayed || (channel->intake.fd < 0 && channel->pending.size == 0))
        watch_close(&channel->outlet);
}

void channel_discard(struct channel *channel)
{
    watch_close(&channel->outlet);
    buffer_truncate(&channel->pending, 0);
    watch_for(&channel->intake, UV_READABLE);
}

void channel_widen(struct channel *channel)
{
    if (channel->intake.fd >= 0)
        fcntl(channel->intake.fd, F_SETPIPE_SZ, 1 << 20);
}

bool channel_is_empty(const struct channel *channel)
{
    return channel->pending.size == 0 && !watch_holds_bytes(&channel->intake) &&
           !watch_holds_bytes(&channel->outlet);
}

bool channel_awaits_relay(const struct channel *channel)
{
    bool ours_to_read = channel->intake.events != 0 && watch_holds_bytes(&channel->intake);
    return ours_to_read || (channel->pending.size > 0 && !watch_holds_bytes(&channel->outlet));
}

void channel_close(struct channel *channel)
{
    close_once(&channel->sender_end);
    close_once(&channel->receiver_end);
    watch_close(&channel->intake);
    watch_close(&channel->outlet);
    buffer_free(&channel->pending);
}
